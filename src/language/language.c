#include "language/language.h"

#include "core/layout/cache.h"
#include "language/words.h"

/* ---- scalar types ---- */

/* clang-format off */
#define SCALAR_WORD(word, prefix, scalar) {word, prefix, scalar, VTX_TYPE_NONE}
#define PLAIN_WORD(word, scalar) SCALAR_WORD(word, NULL, scalar)
#define END_OF_WORDS PLAIN_WORD(NULL, VTX_TYPE_NONE)

static const vtx_scalar_word no_scalars[] = {END_OF_WORDS};

static const vtx_scalar_word glsl_scalars[] = {
    SCALAR_WORD("float", "", VTX_F32), SCALAR_WORD("double", "d", VTX_F64),
    SCALAR_WORD("int", "i", VTX_I32), SCALAR_WORD("uint", "u", VTX_U32),
    SCALAR_WORD("bool", "b", VTX_BOOL), SCALAR_WORD("float16_t", "f16", VTX_F16),
    SCALAR_WORD("float32_t", "f32", VTX_F32), SCALAR_WORD("float64_t", "f64", VTX_F64),
    SCALAR_WORD("int8_t", "i8", VTX_I8), SCALAR_WORD("uint8_t", "u8", VTX_U8),
    SCALAR_WORD("int16_t", "i16", VTX_I16), SCALAR_WORD("uint16_t", "u16", VTX_U16),
    SCALAR_WORD("int32_t", "i32", VTX_I32), SCALAR_WORD("uint32_t", "u32", VTX_U32),
    SCALAR_WORD("int64_t", "i64", VTX_I64), SCALAR_WORD("uint64_t", "u64", VTX_U64),
    END_OF_WORDS,
};

/* The 64-bit ones are wgpu's. */
static const vtx_scalar_word wgsl_scalars[] = {
    SCALAR_WORD("f32", "f", VTX_F32), SCALAR_WORD("f16", "h", VTX_F16),
    SCALAR_WORD("i32", "i", VTX_I32), SCALAR_WORD("u32", "u", VTX_U32),
    PLAIN_WORD("bool", VTX_BOOL), PLAIN_WORD("f64", VTX_F64),
    PLAIN_WORD("i64", VTX_I64), PLAIN_WORD("u64", VTX_U64),
    END_OF_WORDS,
};

static const vtx_scalar_word hlsl_scalars[] = {
    PLAIN_WORD("float", VTX_F32), PLAIN_WORD("double", VTX_F64),
    PLAIN_WORD("int", VTX_I32), PLAIN_WORD("uint", VTX_U32),
    PLAIN_WORD("bool", VTX_BOOL), PLAIN_WORD("float16_t", VTX_F16),
    PLAIN_WORD("float32_t", VTX_F32), PLAIN_WORD("float64_t", VTX_F64),
    PLAIN_WORD("int16_t", VTX_I16), PLAIN_WORD("uint16_t", VTX_U16),
    PLAIN_WORD("int32_t", VTX_I32), PLAIN_WORD("uint32_t", VTX_U32),
    PLAIN_WORD("int64_t", VTX_I64), PLAIN_WORD("uint64_t", VTX_U64),
    PLAIN_WORD("dword", VTX_U32), {"half", NULL, VTX_F32, VTX_F16},
    {"min16float", NULL, VTX_F32, VTX_F16}, {"min10float", NULL, VTX_F32, VTX_F16},
    {"min16int", NULL, VTX_I32, VTX_I16}, {"min12int", NULL, VTX_I32, VTX_I16},
    {"min16uint", NULL, VTX_U32, VTX_U16},
    PLAIN_WORD("uint8_t4_packed", VTX_U32), PLAIN_WORD("int8_t4_packed", VTX_U32),
    END_OF_WORDS,
};

static const vtx_scalar_word msl_scalars[] = {
    PLAIN_WORD("float", VTX_F32), PLAIN_WORD("half", VTX_F16),
    PLAIN_WORD("char", VTX_I8), PLAIN_WORD("uchar", VTX_U8),
    PLAIN_WORD("short", VTX_I16), PLAIN_WORD("ushort", VTX_U16),
    PLAIN_WORD("int", VTX_I32), PLAIN_WORD("uint", VTX_U32),
    PLAIN_WORD("long", VTX_I64), PLAIN_WORD("ulong", VTX_U64),
    PLAIN_WORD("bool", VTX_BOOL),
    END_OF_WORDS,
};
/* clang-format on */

/* ---- reserved words, as patterns of words.h ---- */

#define SHAPE "(|1|2|3|4|1x1|1x2|1x3|1x4|2x1|2x2|2x3|2x4|3x1|3x2|3x3|3x4|4x1|4x2|4x3|4x4)"

/* With C++'s, as one header serves both. */
static const char c_keywords[] =
    "__* _^* alignas alignof and and_eq asm auto bitand bitor bool break case catch char "
    "char(8|16|32)_t class co_(await|return|yield) compl concept const(|eval|expr|init|_cast) "
    "continue decltype default delete do double dynamic_cast else enum explicit export extern "
    "false float for friend goto if inline int long mutable namespace new noexcept not not_eq "
    "nullptr operator or or_eq private protected public register reinterpret_cast requires return "
    "short signed sizeof static static_(assert|cast) struct switch template this thread_local "
    "throw true try typedef typeid typename typeof union unsigned using virtual void volatile "
    "wchar_t while xor xor_eq NULL (|u)int(8|16|32|64)_t";

/* The macros of the headers that the text includes, and of compilers in their GNU modes. */
static const char c_words[] = "restrict typeof_unqual linux unix i386 WIN32 WIN64 WINNT NDEBUG "
                              "(|U)INT(|_LEAST|_FAST)(8|16|32|64|PTR|MAX)_(MIN|MAX|WIDTH) "
                              "(SIZE|PTRDIFF|WCHAR|WINT|SIG_ATOMIC)_(MIN|MAX|WIDTH)";
static const char c_globals[] = "size_t ptrdiff_t max_align_t nullptr_t std main assert offsetof "
                                "(|u)int(|_least|_fast)(8|16|32|64|ptr|max)_t";

static const char glsl_words[] =
    "__* gl_* GL_* VULKAN active asm atomic_uint attribute bool break buffer case cast centroid "
    "class coherent common const continue default discard do double else enum extern external "
    "false filter fixed flat float for goto half highp if in inline inout input int interface "
    "invariant layout long lowp mediump namespace noinline noperspective out output partition "
    "patch precise precision public readonly resource restrict return sample shared short sizeof "
    "smooth static struct subroutine superp switch template this true typedef uint uniform union "
    "unsigned using varying void volatile while writeonly "
    "(|b|i|u|d|f|h)vec(2|3|4) (i|u)(8|16|32|64)vec(2|3|4) f(16|32|64)vec(2|3|4) "
    "(|d|f16|f32|f64)mat(2|3|4)(|x2|x3|x4) (|u)int(8|16|32|64)_t float(16|32|64)_t "
    "(|i|u|f16|i64|u64)(sampler|image|texture)(1D|2D|3D|Cube|Buffer)(|Rect|MS)(|Array)(|Shadow) "
    "sampler(|Shadow|ExternalOES) (|i|u|f16)subpassInput(|MS) nonuniformEXT demote "
    "(device|queuefamily|workgroup|subgroup|shadercall)coherent nonprivate terminateInvocation "
    "(rayPayload|callableData)(|In)(EXT|NV) (hitAttribute|accelerationStructure)(EXT|NV) "
    "(rayQuery|ignoreIntersection|terminateRay|taskPayloadShared)EXT "
    "per(primitive|vertex)(EXT|NV) (perview|task|hitObject|hitObjectAttribute)NV "
    "(f|i|u)coopmatNV coopmat";
static const char glsl_globals[] = "main";

static const char wgsl_words[] =
    "_ __* alias break case const const_assert continue continuing default diagnostic discard else "
    "enable f16 false fn for if let loop override requires return struct switch true var while "
    "NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await "
    "become cast catch class co_(await|return|yield) coherent column_major common compile "
    "compile_fragment concept const(_cast|eval|expr|init) crate debugger decltype delete demote "
    "demote_to_helper do dynamic_cast enum explicit export extends extern external fallthrough "
    "filter final finally friend from fxgroup get goto groupshared highp impl implements import "
    "inline instanceof interface layout lowp macro macro_rules match mediump meta mod module move "
    "mut mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent "
    "noperspective null nullptr of operator package packoffset partition pass patch pixelfragment "
    "precise precision premerge priv protected pub public readonly ref regardless register "
    "reinterpret_cast require resource restrict self set shared sizeof smooth snorm static "
    "static_(assert|cast) std subroutine super target template this thread_local throw trait try "
    "type typedef typeid typename typeof union unless unorm unsafe unsized use using varying "
    "virtual volatile wgsl where with writeonly yield";
/* The predeclared types, which a struct of their name would hide. */
static const char wgsl_globals[] =
    "bool (f|i|u)(16|32|64) array binding_array atomic ptr sampler(|_comparison) bitcast "
    "texture_(1d|2d|3d|cube|depth|external|multisampled|storage)* vec(2|3|4)(|f|h|i|u) "
    "mat(2|3|4)x(2|3|4)(|f|h) handle inout signed (Compile|Compute|Domain|Geometry)Shader "
    "Hullshader";

static const char hlsl_words[] =
    "__* VULKAN GL_* (bool|int|uint|dword|half|float|double)" SHAPE " (|u)int(16|32|64)_t" SHAPE
    " float(16|32|64)_t" SHAPE " min(10|12|16)(float|int|uint)" SHAPE " (|u)int8_t4_packed "
    "asm asm_fragment auto break case catch cbuffer centroid char class column_major compile "
    "compile_fragment const const_cast continue default delete discard do dynamic_cast else enum "
    "explicit export extern false for friend fxgroup globallycoherent goto groupshared if in "
    "inline inout interface layout line lineadj linear long matrix mutable namespace new "
    "nointerpolation noperspective NULL operator out packoffset pass pixelfragment point precise "
    "private protected public register reinterpret_cast reordercoherent return row_major sample "
    "shared short "
    "signed sizeof snorm stateblock stateblock_state static static_cast string struct switch "
    "tbuffer (t|T)echnique technique(10|11) typeid template texture this throw triangle "
    "triangleadj true try typedef "
    "typename uniform union unorm unsigned using vector vertexfragment virtual void volatile while "
    "sampler(|1D|2D|3D|CUBE|_state) Sampler(|Comparison)State SubpassInput(|MS) "
    "(|RW|RasterizerOrdered)(|ByteAddress|Structured)Buffer "
    "(Append|Consume)StructuredBuffer (Constant|Texture)Buffer "
    "(|RW|RasterizerOrdered)Texture(1D|2D|3D|Cube)(|MS)(|Array) (Input|Output)Patch "
    "(Point|Line|Triangle)Stream (Blend|DepthStencil|Rasterizer)State "
    "(DepthStencil|RenderTarget)View CompileShader Hullshader "
    "(Compute|Domain|Geometry|Hull|Pixel|Vertex)Shader";
static const char hlsl_globals[] =
    "main RayDesc RayQuery RaytracingAccelerationStructure BuiltInTriangleIntersectionAttributes";

static const char msl_words[] =
    "constant device fragment kernel object_data ray_data thread threadgroup "
    "threadgroup_imageblock vertex (|packed_)(bool|char|uchar|short|ushort|int|uint|long|ulong|"
    "half|bfloat|float|double)" SHAPE " INFINITY NAN MAXFLOAT MAXHALF HUGE_VAL(F|H) "
    "(FLT|HALF|DBL)_(DIG|EPSILON|MANT_DIG|MAX|MIN|RADIX)* "
    "(|U|S)(CHAR|SHRT|INT|LONG)_(BIT|MAX|MIN) M_(E|PI|LN|LOG|SQRT|1_PI|2_)* METAL_*";
static const char msl_globals[] =
    "main metal simd size_t ptrdiff_t array vec packed_vec matrix sampler atomic atomic_* mesh "
    "(texture|depth)(1d|2d|3d|cube|_buffer)*";

/* ---- the table ---- */

static const vtx_language_facts languages[] = {
    [VTX_LANGUAGE_C] = {"C", no_scalars, c_keywords, c_words, c_globals, VTX_RULES_HOST,
                        VTX_RULES_HOST},
    [VTX_LANGUAGE_GLSL] = {"GLSL", glsl_scalars, "", glsl_words, glsl_globals, VTX_RULES_STD140,
                           VTX_RULES_STD430},
    [VTX_LANGUAGE_WGSL] = {"WGSL", wgsl_scalars, "", wgsl_words, wgsl_globals,
                           VTX_RULES_WGSL_UNIFORM, VTX_RULES_WGSL_STORAGE},
    [VTX_LANGUAGE_HLSL] = {"HLSL", hlsl_scalars, "", hlsl_words, hlsl_globals,
                           VTX_RULES_HLSL_CBUFFER, VTX_RULES_HLSL_STRUCTURED},
    [VTX_LANGUAGE_MSL] = {"MSL", msl_scalars, c_keywords, msl_words, msl_globals, VTX_RULES_METAL,
                          VTX_RULES_METAL},
    [VTX_LANGUAGE_SPIRV] = {"SPIR-V", no_scalars, "", "", "", VTX_RULES_EXPLICIT,
                            VTX_RULES_EXPLICIT},
};

const vtx_language_facts *vtx_language_facts_of(vtx_language language) {
    return &languages[language];
}

const char *vtx_language_name(vtx_language language) {
    return (uint32_t)language < VTX_COUNTOF(languages) ? languages[language].name : "invalid";
}

bool vtx_is_reserved(vtx_language language, const char *name, bool is_global) {
    const vtx_language_facts *facts = &languages[language];
    return vtx_is_listed(facts->shared_words, name) || vtx_is_listed(facts->words, name) ||
           (is_global &&
            (vtx_is_listed(facts->global_words, name) || vtx_is_listed("_pad*", name)));
}

vtx_rules vtx_default_rules(vtx_language language, vtx_block_kind kind) {
    if ((uint32_t)language >= VTX_COUNTOF(languages))
        return VTX_RULES_EXPLICIT;
    /* Root constants and a shader record's are cbuffers in HLSL. */
    const bool is_uniform = language == VTX_LANGUAGE_HLSL
                                ? kind != VTX_BLOCK_STORAGE && kind != VTX_BLOCK_REFERENCE
                                : kind == VTX_BLOCK_UNIFORM;
    return is_uniform ? languages[language].uniform_rules : languages[language].storage_rules;
}

const vtx_rules *vtx_likely_rules(vtx_block_kind kind) {
#define RARER_RULES VTX_RULES_SCALAR, VTX_RULES_HLSL_CBUFFER, VTX_RULES_HLSL_STRUCTURED
    static const vtx_rules orders[2][VTX_LIKELY_RULE_COUNT] = {
        {VTX_RULES_STD430, VTX_RULES_STD140, RARER_RULES},
        {VTX_RULES_STD140, VTX_RULES_STD430, RARER_RULES},
    };
    return orders[kind == VTX_BLOCK_UNIFORM];
}

vtx_rules vtx_cached_block_rules(vtx_layout_cache *cache, const vtx_block *block) {
    if (!block || !block->layout)
        return VTX_RULES_EXPLICIT;
    const vtx_rules *likely = vtx_likely_rules(block->kind);
    for (size_t i = 0; block->layout->rules == VTX_RULES_EXPLICIT && i < VTX_LIKELY_RULE_COUNT; i++)
        if (vtx_cached_follows(cache, block->layout, likely[i]))
            return likely[i];
    return block->layout->rules;
}

vtx_rules vtx_block_rules(const vtx_block *block) {
    return vtx_cached_block_rules(NULL, block);
}

#include "language/words.h"

#include <string.h>

/* Each list is patterns between spaces. In a pattern, (a|b|) is a choice, ^ is a capital letter,
 * and * at the end is anything. */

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
    "virtual volatile wgsl where with writeonly yield "
    /* naga refuses these too, and the predeclared types, which a struct's name would hide. */
    "bitcast handle inout signed (Compile|Compute|Domain|Geometry)Shader Hullshader "
    "bool (f|i|u)(16|32|64) array binding_array atomic ptr sampler(|_comparison) "
    "texture_(1d|2d|3d|cube|depth|external|multisampled|storage)* vec(2|3|4)(|f|h|i|u) "
    "mat(2|3|4)x(2|3|4)(|f|h)";

static const char hlsl_words[] =
    "__* VULKAN GL_* (bool|int|uint|dword|half|float|double)" SHAPE " (|u)int(16|32|64)_t" SHAPE
    " float(16|32|64)_t" SHAPE " min(10|12|16)(float|int|uint)" SHAPE " (|u)int8_t4_packed "
    "asm asm_fragment auto break case catch cbuffer centroid char class column_major compile "
    "compile_fragment const const_cast continue default delete discard do dynamic_cast else enum "
    "explicit export extern false for friend fxgroup globallycoherent goto groupshared if in "
    "inline inout interface layout line lineadj linear long matrix mutable namespace new "
    "nointerpolation noperspective NULL operator out packoffset pass pixelfragment point precise "
    "private protected public register reinterpret_cast return row_major sample shared short "
    "signed sizeof snorm stateblock stateblock_state static static_cast string struct switch "
    "tbuffer technique(|10|11) template texture this throw triangle triangleadj true try typedef "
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

static const struct {
    const char *shared, *words, *globals;
} reserved[] = {
    [VTX_LANGUAGE_C] = {c_keywords, c_words, c_globals},
    [VTX_LANGUAGE_GLSL] = {"", glsl_words, glsl_globals},
    [VTX_LANGUAGE_WGSL] = {"", wgsl_words, ""},
    [VTX_LANGUAGE_HLSL] = {"", hlsl_words, hlsl_globals},
    [VTX_LANGUAGE_MSL] = {c_keywords, msl_words, msl_globals},
};

static bool matches(const char *pattern, const char *name);

/* `choice` is just after the "(". */
static bool matches_choice(const char *choice, const char *name) {
    const char *rest = strchr(choice, ')') + 1;
    while (choice < rest) {
        const size_t length = strcspn(choice, "|)");
        if (strncmp(choice, name, length) == 0 && matches(rest, name + length))
            return true;
        choice += length + 1;
    }
    return false;
}

static bool matches(const char *pattern, const char *name) {
    for (; *pattern != ' ' && *pattern != '\0'; pattern++, name++) {
        if (*pattern == '*')
            return true;
        if (*pattern == '(')
            return matches_choice(pattern + 1, name);
        if (*pattern == '^' ? *name < 'A' || *name > 'Z' : *name != *pattern)
            return false;
    }
    return *name == '\0';
}

static bool is_listed(const char *list, const char *name) {
    for (const char *pattern = list; pattern; pattern = strchr(pattern, ' ')) {
        pattern += *pattern == ' ';
        if (matches(pattern, name))
            return true;
    }
    return false;
}

bool vtx_is_reserved(vtx_language language, const char *name, bool is_global) {
    return is_listed(reserved[language].shared, name) ||
           is_listed(reserved[language].words, name) ||
           (is_global && (is_listed(reserved[language].globals, name) || matches("_pad*", name)));
}

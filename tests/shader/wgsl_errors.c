/* WGSL that is refused. */
#include "checks.h"
#include "suites.h"

#include <stdio.h>
#include <stdlib.h>

/* A $ in the source marks where the error must point. */
typedef struct refusal {
    const char *source;
    const char *words;
} refusal;

static void check_refusal(const char *marked, vtx_status status, const char *words) {
    const char *mark = strchr(marked, '$');
    text source = {0};
    text_add(&source, "%.*s%s", (int)(mark - marked), marked, mark + 1);
    char place[32];
    snprintf(place, sizeof place, "1:%d: ", (int)(mark - marked) + 1);
    vtx_error error = {0};
    if (read_wgsl(source.bytes, source.size, NULL, &error) || error.status != status ||
        strncmp(error.message, place, strlen(place)) != 0 || !strstr(error.message, words))
        fail_msg("%s\nexpected %s%s, got %s: %s", marked, place, words,
                 vtx_status_name(error.status), error.message);
    assert_null(read_wgsl(source.bytes, source.size, NULL, NULL));
    free(source.bytes);
}

static void check_refusals(const char *before, const char *after, vtx_status status,
                           const refusal *refusals) {
    for (; refusals->source; refusals++) {
        text source = {0};
        text_add(&source, "%s%s%s", before, refusals->source, after);
        check_refusal(source.bytes, status, refusals->words);
        free(source.bytes);
    }
}

#define BIND "@group(0) @binding(0) "

TEST(characters) {
    static const refusal refusals[] = {
        {"const a = 1; $/* /* */", "comment is never closed"},
        {"fn f() { $/* }", "comment is never closed"},
        {"$#import lights", "preprocessor"},
        {"$\xff\xfe"
         "s",
         "UTF-16"},
        {"struct gr$\xf6\xdf"
         "e {}",
         "0xf6 is not UTF-8"},
        {"struct a$\x80 {}", "not UTF-8"},
        {"struct a$\xc0\xaf {}", "not UTF-8"},
        {"struct a$\xed\xa0\x80 {}", "not UTF-8"},
        {"struct S { a: f32,$\xc2\xa0z: f32 }", "U+00A0"},
        {"struct S { a$\xe2\x80\x8b: f32 }", "U+200B"},
        {"struct S { a$\xef\xbc\x9a f32 }", "U+FF1A"},
        {"$\x1b[0m", "U+001B"},
        {0},
    };
    check_refusals("", "", VTX_ERROR_PARSE, refusals);
}

TEST(syntax) {
    static const refusal refusals[] = {
        {"struct S { a: f32 $b: f32 }", "expected \",\", found \"b\""},
        {"struct S { a: f32$; }", "expected \",\", found \";\""},
        {"struct S { vec3 $a; }", "expected \":\""},
        {"struct S { a: $4 }", "expected a type"},
        {"struct S { a: array<f32, 4 $}", "expected \">\""},
        {"struct S {$", "found the end of the text"},
        {"struct ${}", "expected a name"},
        {"$uniform Camera { mat4 view; };", "expected a declaration"},
        {"const a = 1 $" BIND "var<uniform> u: f32;", "expected \";\""},
        {"const a = 1 + $;", "expected an expression"},
        {"const a$;", "expected \"=\""},
        {"var<$unifrom> u: f32;", "address space"},
        {"var<uniform> u$;", "expected \":\""},
        {"enable f16 $struct", "expected \";\""},
        {"diagnostic$;", "expected \"(\""},
        {"fn f() ${ if true { }", "\"{\" is never closed"},
        {"fn f() -> f32$;", "expected \"{\""},
        {"@diagnostic$(off fn f() {}", "\"(\" is never closed"},
        {"@group(0) @$group(1) var t: sampler;", "@group is given twice"},
        {"struct S { a: f32 } fn $S() {}", "S is declared twice"},
        {0},
    };
    check_refusals("", "", VTX_ERROR_PARSE, refusals);
}

TEST(malformed_structs) {
    static const refusal refusals[] = {
        {"a: $Light", "Light is not declared"},
        {"a: $vec3", "vec3 is not declared"},
        {"a: $vec3d", "vec3d is not declared"},
        {"a: $mat2x2i", "mat2x2i is not declared"},
        {"a: $sampler", "not a type that a buffer can hold"},
        {"a: $texture_2d<f32>", "texture_2d is not a type that a buffer can hold"},
        {"a: array<$buffer, 2>", "not a type that a buffer can hold"},
        {"a: f32, @$aling(16) b: f32", "@aling is no attribute"},
        {"@$binding(1) a: f32", "@binding is no attribute that can stand here"},
        {"a: f32, @$if(WIDE) extra: vec4f", "@if is WESL, not WGSL; link"},
        {"a: package$::lights::Light", "link the shader first"},
        {"a: $N", "expected a type, found a value"},
        {"a: $s", "s is neither a type nor a const"},
        {"a: array<f32, $f32>", "expected a value, found a type"},
        {"a: array<f32, $0>", "the length is 0, but must be at least 1"},
        {"a: $array<f32, 1, 2>", "array takes a type"},
        {"a: $array<array<f32>, 2>", "fixed size"},
        {"a: $array<binding_array<f32>, 2>", "no binding_array"},
        {"$a: binding_array<f32>", "only a variable"},
        {"a: $vec2<f32, f32>", "vec2 takes one type"},
        {"a: $vec2<vec2f>", "a scalar type"},
        {"a: $atomic<array<u32, 2>>", "a scalar type"},
        {"a: vec2<$N>", "expected a type"},
        {"a: $mat2x2<u32>", "f32 or f16"},
        {"@align($0) a: f32", "@align is 0"},
        {"@size($-4) a: f32", "@size is -4"},
        {"z: f32, @align(3) $a: f32", "power of two"},
        {"z: f32, $z: f32", "duplicate"},
        {"$a: array<f32>, z: f32", "last"},
        {"$a: array<S, 2>", "struct S contains itself"},
        {0},
    };
    check_refusals("const N = 1; " BIND "var<storage> s: S; struct S { ", " }", VTX_ERROR_PARSE,
                   refusals);
}

TEST(structs_that_cannot_be_laid_out) {
    static const refusal refusals[] = {
        {"z: f32, $on: bool", "bool"},
        {"$on: bool, wide: u64", "bool"},
        {"a: $ptr<function, f32>", "ptr<> can be no part of a layout"},
        {"a: $array<array<array<array<array<f32, 1>, 1>, 1>, 1>, 1>", "4 dimensions"},
        {"a: array<vec4f, $N>", "N is an override"},
        {"a: array<vec4f, $countOneBits(7)>", "countOneBits"},
        {"a: array<vec4f, $array<u32, 2>(1, 2)[0]>", "is not evaluated"},
        {0},
    };
    check_refusals("override N = 1; " BIND "var<uniform> s: S; struct S { ", " }",
                   VTX_ERROR_UNSUPPORTED, refusals);
    check_refusal(BIND "var<uniform> $w: array<f32>;", VTX_ERROR_UNSUPPORTED, "needs var<storage>");
}

TEST(malformed_constants) {
    static const refusal refusals[] = {
        {"$M", "M is not declared"},
        {"$010", "leading zero"},
        {"$1_000", "is no number"},
        {"$0x", "is no number"},
        {"$4294967296u", "does not fit"},
        {"$9223372036854775808", "does not fit"},
        {"9223372036854775807 $+ 1", "does not fit"},
        {"-9223372036854775807 $- 2", "does not fit"},
        {"4294967296 $* 4294967296", "does not fit"},
        {"(-9223372036854775807 - 1) $/ -1", "does not fit"},
        {"$-(-9223372036854775807 - 1)", "does not fit"},
        {"1i $<< 31", "does not fit"},
        {"$u32(-1)", "does not fit"},
        {"1u $>> 32", "more bits"},
        {"1 $% 0", "divides by zero"},
        {"1u $+ 1i", "these types"},
        {"true $+ true", "these types"},
        {"1 $&& 1", "these types"},
        {"$-1u", "these types"},
        {"$!1", "these types"},
        {"vec2(1) $+ vec3(1)", "these types"},
        {"$vec2(1, 2, 3)", "these types"},
        {"$vec3(1, 2)", "these types"},
        {"$vec2(1u, 2i)", "these types"},
        {"$min(1u, 2i)", "these types"},
        {"$select(1, 2, 3)", "these types"},
        {"vec2(1, 2).$z", "no component"},
        {"vec2(1, 2).$xxxxx", "no component"},
        {"vec2(1, 2)$[2]", "no component"},
        {"vec2(1, 2)[$-1]", "the index is -1"},
        {"$N(2)", "is no function"},
        {"$2.0", "one integer"},
        {"$1.5e", "is no number"},
        {"$1e39f", "too large"},
        {"1.0 $/ 0", "does not fit"},
        {"1.5 $+ 1u", "these types"},
        {"1.5 $<< 1", "these types"},
        {"$floor(1u)", "these types"},
        {"$sqrt(-1)", "does not fit"},
        {"$f16(65520)", "does not fit"},
        {"1 $<< 64", "does not fit"},
        {"u32(true && 1 $/ 0 > 1)", "divides by zero"},
        {"$true", "one integer"},
        {"$vec2(1)", "one integer"},
        {0},
    };
    check_refusals("const N = 1; @group(0) @binding(", ") var<storage> s: f32;", VTX_ERROR_PARSE,
                   refusals);
}

TEST(malformed_declarations) {
    static const refusal refusals[] = {
        {"@group(0) var<uniform> $u: f32;", "u needs @group and @binding"},
        {"struct $S {} var<immediate> s: S;", "empty"},
        {"alias A = B; alias B = array<$A, 2>; var<immediate> s: A;", "in terms of itself"},
        {"const A = B; const B = $A + 1; var<immediate> s: array<f32, A>;", "in terms of itself"},
        {"const A: $u32 = -1; var<immediate> s: array<f32, A>;", "does not fit"},
        {"const A: $vec2u = 1; var<immediate> s: array<f32, A.x>;", "these types"},
        {"$import package::lights::Light;", "import is WESL, not WGSL; link"},
        {"@$if(HALF) enable f16;", "WESL"},
        {"@if(A) const N = 1; @$else const N = 2;", "WESL"},
        {"@$if(A) const N = 1; var<immediate> s: array<f32, N>;", "WESL"},
        {"@$align(16) struct S { a: f32 } var<immediate> s: S;", "@align is no attribute"},
        {"@$grup(0) @binding(0) var<uniform> u: f32;", "@grup"},
        {BIND "var<storage, $readwrite> s: f32;", "access mode"},
        {"@vertex fn f(@$if(A) @location(0) a: f32) {}", "WESL"},
        {"@$if(A) @vertex fn f() {}", "WESL"},
        {"@vertex fn f($a: vec3f) {}", "a needs @location or @builtin"},
        {"struct I { $a: vec3f } @vertex fn f(i: I) {}", "a needs @location or @builtin"},
        {"@vertex fn f(i: $I) {}", "I is not declared"},
        {"@vertex fn f(@location(0) a: $T) {}", "T is not declared"},
        {"@vertex fn f(@location(0) $m: mat4x4f) {}", "m must be a number or a vector"},
        {0},
    };
    check_refusals("", "", VTX_ERROR_PARSE, refusals);
}

TEST(lines_and_columns_count_what_an_editor_shows) {
    const char source[] = "\xef\xbb\xbf// one\r\n/* two\rthree */\n\tconst größe = ;";
    vtx_error error;
    assert_fails(read_wgsl(source, sizeof source, NULL, &error), error, VTX_ERROR_PARSE, "4:16: ");
    assert_fails(read_wgsl("\xef\xbb\xbf?", 4, NULL, &error), error, VTX_ERROR_PARSE, "1:1: ");
    assert_fails(read_wgsl("f\0n\0", 4, NULL, &error), error, VTX_ERROR_PARSE, "1:1: ");
}

TEST(a_long_name_is_cut_between_characters) {
    text source = {0};
    text_add(&source, "x");
    text_repeat(&source, "ö", 100);
    vtx_error error;
    assert_fails(read_wgsl(source.bytes, source.size, NULL, &error), error, VTX_ERROR_PARSE, "ö\"");
    free(source.bytes);
}

int run_wgsl_error_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characters),
        cmocka_unit_test(syntax),
        cmocka_unit_test(malformed_structs),
        cmocka_unit_test(structs_that_cannot_be_laid_out),
        cmocka_unit_test(malformed_constants),
        cmocka_unit_test(malformed_declarations),
        cmocka_unit_test(lines_and_columns_count_what_an_editor_shows),
        cmocka_unit_test(a_long_name_is_cut_between_characters),
    };
    return RUN_NAMED_TESTS("wgsl errors", tests, NULL, NULL);
}

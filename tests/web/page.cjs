// Drives the built page as a user would. The expected offsets are those of the OpenGL, WGSL and
// Metal specifications and of Direct3D's packing rules.
const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const { randomBytes } = require("node:crypto");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { after, afterEach, before, describe, it } = require("node:test");
const { deflateSync } = require("node:zlib");
const { chromium } = require("playwright-core");

const SITE = process.env.VTX_SITE;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const BLOCK = "layout(std140) uniform P { float first; vec3 second; };\n";

let server, browser, page, home, withheld;
const faults = [];

function serve(request, response) {
  const name = path.basename(request.url) || "index.html";
  if (name === withheld || !fs.existsSync(path.join(SITE, name))) return response.writeHead(404).end();
  response.setHeader("Content-Type", TYPES[path.extname(name)] ?? "application/octet-stream");
  response.end(fs.readFileSync(path.join(SITE, name)));
}

const settled = () => page.waitForSelector("#result[aria-busy=false]", { state: "attached" });
const text = (selector) => page.textContent(selector);
const says = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

async function open(fragment = "") {
  await page.goto("about:blank");
  await page.goto(home + fragment);
  await settled();
}

/** Does something that gives the page a new shader or setting, and waits for its answer. */
async function answered(action) {
  await page.evaluate(() => (document.getElementById("result").ariaBusy = null));
  await action();
  await settled();
}

const type = (source) => answered(() => page.fill("#source", source));
const click = (selector) => answered(() => page.click(selector));
const choose = (name, content) =>
  page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(content) });
const fragmentOf = (source, settings = "") => `#${settings}code=${deflateSync(source).toString("base64url")}`;

/** The table's column of that title. */
function offsets(title) {
  return page.$eval("#members table", (table, title) => {
    const [head, ...rows] = table.rows;
    const column = [...head.cells].findIndex((cell) => cell.textContent === title);
    return rows.map((row) => parseInt(row.cells[column].textContent));
  }, title);
}

function compileToSpirv(source, ...options) {
  const output = path.join(SITE, "../test.spv");
  execFileSync("glslangValidator", ["-V", "--auto-map-bindings", "--stdin", "-S", "frag", "-o", output, ...options],
    { input: `#version 450\n${source}void main() {}\n` });
  return fs.readFileSync(output);
}

it("the build names each file that it compiles", () => {
  const out = path.dirname(SITE);
  const { stderr } = spawnSync("make", ["-s", "-f", "examples/web/Makefile", `OUT=${out}`,
    "-W", "src/cli/style.c", `${out}/objects/src/cli/style.o`], { encoding: "utf8" });
  assert.equal(stderr, "Compiling src/cli/style.c\n");
});

describe("the page", () => {
  before(async () => {
    server = http.createServer(serve).listen(0, "127.0.0.1");
    await once(server, "listening");
    home = `http://127.0.0.1:${server.address().port}/`;
    browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
    page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().startsWith(home) || faults.push(request.url()));
    page.on("console", (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()));
  });
  afterEach(() => assert.deepEqual(faults.splice(0), []));
  after(async () => {
    await browser?.close();
    server.close();
  });

  it("opens on why a float and a vec3 differ between std140 and HLSL", async () => {
    await open();
    assert.equal(await text("#reasons"), "b (vec3) is at byte 16 in std140, but at byte 4 in HLSL cbuffer. " +
      "That is because std140 aligns it to 16 bytes, and HLSL cbuffer only to 4.");
    const boxes = (card) => page.$$eval(`.card:nth-child(${card}) .box`, (all) => all.map((box) => box.title));
    assert.deepEqual(await boxes(1),
      ["a: 4 bytes at 0", "padding: 12 bytes at 4", "b: 12 bytes at 16", "padding: 4 bytes at 28"]);
    assert.deepEqual(await boxes(2), ["a: 4 bytes at 0", "b: 12 bytes at 4"]);
    assert.deepEqual(await page.locator(".map .moved").allTextContents(), ["b"]);
  });

  it("tells the three source languages apart, and takes a bare struct", async () => {
    await type("cbuffer C { float2 a; float3 b; float c; };");
    assert.deepEqual(await offsets("HLSL cbuffer"), [0, 16, 28]);
    await type("struct S { a: f32, b: vec2f }\n@group(0) @binding(0) var<storage> s: S;");
    assert.deepEqual(await offsets("WGSL storage"), [0, 8]);
    await type("// float4 cbuffer SV_Target\nlayout(std140) uniform U { float a[2]; vec2 b; };");
    assert.deepEqual(await offsets("std140"), [0, 32]);
    await type("{float a; vec3 b;}");
    assert.match(await text("#reasons"), /^b .* 16 in std140, but at byte 4 in HLSL cbuffer/);
    await type("{float a; float3 b;}");
    assert.match(await text("#reasons"), /^b .* 4 in HLSL cbuffer, but at byte 16 in std140/);
    await type("{a: f32, b: vec2f}");
    assert.deepEqual(await offsets("WGSL uniform"), [0, 8]);
    await type("{a: array<f32, 2>, b: f32}"); // which no uniform can hold
    assert.deepEqual(await offsets("WGSL storage"), [0, 8]);
  });

  it("shows an error in a struct that no block uses, and keeps the last result", async () => {
    await type(BLOCK);
    for (const [source, message] of [
      ["{float a; vce3 b;}", /^Line 1, column 11 .*vce3/],
      ["struct S {\nfloat a\nvec3 b; };", /^Line 3, column 1 .*;/],
      ["struct S {\nfloat a[N]; };", /^Line 2, column 9 .*N/],
      ["struct S { float3 a;\nflaot2 b; };", /^Line 2, column 1 .*flaot2/],
      ["struct S { a: f32,\nb: vce3f }", /^Line 2, column 4 .*vce3f/],
    ]) {
      await type(source);
      assert.match(await text("#problems .error"), message);
      assert.ok(await page.isVisible("#error-line"));
      assert.ok(await page.isVisible(".stale #cards"));
    }
    await type("struct A { float x; };\nstruct B { float a; vce3 b; };");
    assert.match(await text("#problems .error"), /^Line 2, column 21 B is left out.*vce3/);
    assert.match(await text("#result:not(.stale) #title"), /^A/);
    await type(`struct M { sampler2D t; };${BLOCK}`);
    assert.match(await text("#problems"), /M is left out/);
    assert.ok(await page.isHidden("#error-line"));
  });

  it("warns of a WGSL uniform that needs the standard layout", async () => {
    const source = "struct U { w: array<f32,4>, x: f32 } @group(0) @binding(0) var<uniform> u: U;";
    await type(source);
    assert.match(await text("#problems"), /uniform u needs uniform_buffer_standard_layout.* w: /);
    assert.deepEqual(await offsets("WGSL standard-layout uniform"), [0, 16]);
    await type(source.replace("f32,4", "vec4f,9000").replace("x: f32", "@size(8) x: f32"));
    assert.equal(await text("#problems"), "");
    await type(source.replace("<uniform>", "<storage>"));
    assert.equal(await text("#problems"), "");
  });

  it("packs a struct of vertex inputs as a vertex, without its built-ins", async () => {
    await type(`struct In { @builtin(vertex_index) i: u32, @location(0) p: vec3f, @location(1) uv: vec2f }
      struct Out { @builtin(position) p: vec4f, @location(0) uv: vec2f }
      @vertex fn vs(v: In) -> Out { return Out(); }`);
    assert.deepEqual(await offsets("Vertex packing"), [0, 12]);
    await click("#subjects button:last-child");
    assert.deepEqual(await offsets("WGSL uniform"), [0, 16]);
    const hlsl = "struct In { float3 p : POSITION; uint i : SV_VertexID; float2 uv : TEXCOORD; };";
    await type(`${hlsl} float4 VSMain(In v) : SV_Position { return 0; }`);
    assert.deepEqual(await offsets("Vertex packing"), [0, 12]);
    await type(`${hlsl} float4 main(In v) : SV_Target { return 0; }`);
    assert.deepEqual(await offsets("HLSL cbuffer"), [0, 12, 16]);
  });

  it("spells types in the language of the input", async () => {
    await open();
    for (const [source, types] of [
      ["cbuffer C { float3x4 m; uint2 u[2]; };", ["float3x4", "uint2[2]"]],
      ["struct T { ivec2 i; }; buffer B { mat4x3 m; T t[2][3]; mat4 n[]; };", ["mat4x3", "T[2][3]", "ivec2", "mat4[]"]],
      ["{m: mat4x3<f32>, w: array<array<u32, 3>>}", ["mat4x3f", "array<array<u32, 3>>"]],
    ]) {
      await type(source);
      assert.deepEqual(await page.locator("#members tbody th + td").allTextContents(), types);
    }
  });

  it("gives the cause of each kind of difference", async () => {
    for (const [source, other, cause] of [
      ["cbuffer C { float3 p; float2 uv; };", "scalar", /16 .* 12 .* HLSL cbuffer does not let a vector cross .* 16-byte row/],
      ["layout(std430) buffer B { float a[3]; vec2 v; };", "scalar", /std430 aligns it to 8 bytes, and scalar only to 4/],
      ["struct T { vec3 p; vec2 uv; }; layout(scalar) uniform U { T t; };", "hlsl_cbuffer", /^t.uv .* cbuffer does not let/],
      ["cbuffer C { float a; float w[2]; };", "scalar", /cbuffer starts every array.* 16-byte row/],
      ["uniform U { float w[2]; };", "std430", /std140 pads each array element to a multiple of 16/],
      ["buffer B { mat2 m[2]; };", "std140", /std140 pads each matrix column to a multiple of 16/],
      ["buffer B { vec3 v[2]; };", "scalar", /std430 aligns each array element to 16 bytes, and scalar only to 4/],
      ["uniform U { float w[2]; float z; };", "hlsl_cbuffer", /w takes 32 bytes in std140, and 20 .* padding at its end/],
      ["buffer B { bool a; bool b; };", "metal", /a takes 4 bytes in std430, and 1 in Metal.$/],
      ["uniform U { float a; vec3 b; layout(offset = 64) float c; };", "scalar", /std140 aligns it to 16/],
      ["uniform U { float a; };", "std430", /4 bytes against 16.* std140 rounds this struct up to a multiple of 16/],
    ]) {
      await answered(() => page.goto(home + fragmentOf(source, `compare=${other}&`)));
      assert.match(await text("#reasons"), cause);
    }
  });

  it("outlines only the elements and columns that move", async () => {
    for (const [source, moved] of [
      ["buffer B { float w[2]; };", ["w[1]"]],
      ["buffer B { mat2 m; };", ["m[1]"]],
      ["buffer B { float w[40]; };", ["w[1] to [39]"]],
      ["buffer B { float a; float w[2]; };", ["w[0]", "w[1]"]],
    ]) {
      await answered(() => page.goto(home + fragmentOf(source, "compare=std140&")));
      assert.deepEqual(await page.$$eval(".map .moved", (all) => all.map((box) => box.title.split(":")[0])), moved);
    }
  });

  it("compares with a C struct, at the offsets that a C compiler gives", async () => {
    await open(fragmentOf("struct T { double d; float f; }; uniform U { float a; vec3 b; mat3 m; T t[2]; float z; };"));
    await click("#rule-sets [value=c_struct]");
    const found = await offsets("C struct");
    const checks = ["a", "b", "m", "t", "t[0].d", "t[0].f", "z"]
      .map((path, i) => `_Static_assert(__builtin_offsetof(struct U, ${path}) == ${found[i]}, "${path}");`);
    execFileSync(process.env.CLANG ?? "clang", ["-fsyntax-only", "-xc", "-"], {
      input: `struct T { double d; float f; }; struct U { float a, b[3], m[9]; struct T t[2]; float z; };${checks.join("")}`,
    });
    assert.ok(await page.isVisible("#c-advice"));
  });

  it("blames the size of the member before, a stride, a refusal or an offset where that is the cause", async () => {
    await open(fragmentOf("uniform U { vec3 a; float b; };", "compare=metal&"));
    assert.match(await text("#reasons"), /byte 12 .* byte 16 .* a takes 16 bytes in Metal, and 12 in std140/);
    await open(fragmentOf("uniform U { float a[2]; };", "compare=std430,wgsl_uniform&"));
    assert.match(await text("#reasons"), /stride 16 in std140, but stride 4 in std430/);
    assert.match(await text(".card:last-child"), /Not allowed.*multiple of 16/);
    await type("struct T { float x; }; uniform U { T t[2]; vec2 v; };");
    assert.match(await text("#reasons"), /^t \(T\[2\]\) has stride 16 in std140, but stride 4/);
    await type("uniform U { float a; layout(offset = 32) vec3 b; };");
    assert.match(await text("#reasons"), /^b .* byte 32 .* byte 16 in std430. The shader sets some offsets/);
  });

  it("shows every example, its structs, and a better order", async () => {
    for (let index = 1; index < (await page.locator("#examples option").count()); index++) {
      await answered(() => page.selectOption("#examples", { index }));
      assert.equal(await text("#problems"), "");
    }
    assert.match(await text("#orders"), /Particle would take 48 bytes, not 80/);
    await click("#subjects button:last-child");
    assert.deepEqual(await offsets("WGSL storage"), [0, 16, 32, 48, 64]);
    await answered(() => page.goBack());
    assert.match(await page.inputValue("#source"), /cbuffer Scene/);
  });

  it("declares the block in each language, to copy", async () => {
    await open();
    const wanted = { GLSL: /vec3 b;/, WGSL: /b: vec3/, HLSL: /_pad[^]*float3 b;/, MSL: /float3 b;/, C: /float b\[3\];[^]*== 16/ };
    for (const [language, pattern] of Object.entries(wanted)) {
      await click(`#languages [value=${language}]`);
      assert.match(await text("#declaration"), pattern);
    }
    await answered(() => page.selectOption("#declared-rules", "hlsl_cbuffer"));
    await page.click("#copy");
    await says("#copy", "Copied");
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /b\) == 4/);
    await click("#languages [value=WGSL]");
    assert.match(await text("#declaration"), /^WGSL cannot declare this.*b/);
    await open(fragmentOf("cbuffer C { float w[2]; float z; };", "declare=GLSL&"));
    assert.match(await text("#declaration"), /^GLSL cannot[^]*choose "with std140 offsets" in the menu above/);
    await answered(() => page.selectOption("#declared-rules", { label: "with std140 offsets" }));
    assert.match(await text("#declaration"), /float w\[2\];/);
  });

  it("points at the line of an error, and recovers", async () => {
    const source = "uniform U {\n  float a;\n  vecc3 b;\n};";
    await type(source);
    assert.match(await text("#problems"), /^Line 3, column 3 .*vecc3/);
    assert.ok(await page.isVisible("#error-line"));
    await page.click("#problems button");
    assert.equal(await page.$eval("#source", (field) => field.selectionStart), source.indexOf("vecc3"));
    await type(BLOCK);
    assert.ok(await page.isHidden("#error-line"));
    await type("");
    assert.match(await text("#problems"), /no block or struct/);
  });

  it("keeps the text and the settings in the address", async () => {
    await type(`// é 光\n${BLOCK}`);
    await click("#rule-sets [value=scalar]");
    await page.click("#share");
    await says("#share", "Copied");
    await open(new URL(await page.evaluate(() => navigator.clipboard.readText())).hash);
    assert.equal(await page.inputValue("#source"), `// é 光\n${BLOCK}`);
    assert.deepEqual(await offsets("scalar"), [0, 4]);
    await type(`// ${randomBytes(100_000).toString("hex")}\n${BLOCK}`);
    await page.click("#share");
    await says("#notice", "too long for an address");
    assert.equal(page.url(), home);
  });

  it("survives a broken address", async () => {
    for (const [fragment, message] of [
      ["#code=%%%", /damaged/],
      [fragmentOf(BLOCK).slice(0, -9), /damaged/],
      [fragmentOf(" ".repeat(30 << 20)), /larger than/],
      [fragmentOf(BLOCK, "language=x&block=-7&compare=__proto__&declare=constructor&declare_rules=%00&"), /^$/],
    ]) {
      await open(fragment);
      assert.match(await text("#notice"), message);
      assert.deepEqual(await offsets("std140"), [0, 16]);
    }
  });

  it("takes dropped SPIR-V, shares it, and shows its names as text", async () => {
    const module = compileToSpirv(BLOCK.replace("first", "x".repeat(20)));
    module.write("<img src=x>\u202e\x1b&lt;", module.indexOf("x".repeat(20)));
    module[module.indexOf("&lt;") + 4] = 0xff;
    const dataTransfer = await page.evaluateHandle((bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "a.spv"));
      return transfer;
    }, [...module]);
    await answered(() => page.dispatchEvent("header", "drop", { dataTransfer }));
    await open(new URL(page.url()).hash);
    assert.deepEqual(await offsets("std140"), [0, 16]);
    assert.equal(await text("#members tbody th"), "<img src=x>\\u202e\\u001b&lt;\ufffd");
    assert.equal(await page.locator("main img").count(), 0);
    await answered(() => choose("cut.spv", module.subarray(0, 42)));
    assert.match(await text("#problems .error"), /SPIR-V|word|multiple of 4/);
    await choose("a.png", Buffer.from("\x89PNG\r\n\x1a\n\0\0", "latin1"));
    await says("#notice", "a.png is neither");
    assert.equal(await text("#problems"), "");
  });

  it("tells the blocks of a stripped module apart", async () => {
    const source = "layout(binding = 0) uniform A { float a; }; layout(binding = 1) uniform B { float b; };";
    await answered(() => choose("a.spv", compileToSpirv(source, "-g0")));
    assert.deepEqual(await page.locator("#subjects button").allTextContents(),
      ["(unnamed) uniform, set 0, binding 0", "(unnamed) uniform, set 0, binding 1"]);
  });

  it("reads files as editors save them, and names what is wrong with others", async () => {
    const saved = Buffer.concat([Buffer.from(`\ufeff${BLOCK}// `.replace("\n", "\r\n")), Buffer.of(0xe9)]);
    await answered(() => choose("a.frag", saved));
    assert.deepEqual(await offsets("std140"), [0, 16]);
    await choose("<b>.hlsl", Buffer.from(`\ufeff${BLOCK}`, "utf16le"));
    await says("#notice", "<b>.hlsl is neither SPIR-V nor text in UTF-8");
    await choose("huge.glsl", Buffer.alloc(3 << 20, " "));
    await says("#notice", "huge.glsl is larger than");
    await type(`\ufeff${BLOCK.replace("vec3", "vec2")}`);
    assert.deepEqual(await offsets("std140"), [0, 8]);
  });

  it("refuses a struct that unfolds into too many members, and goes on", async () => {
    const levels = Array.from({ length: 17 }, (_, i) => `struct S${i + 1} { S${i} a; S${i} b; };`);
    await type(`struct S0 { float x; };${levels.join("")} uniform U { S17 s; };`);
    assert.match(await text("#problems"), /too many members/);
    await type("uniform U { vec4 many[1000000]; float last; };");
    assert.deepEqual(await offsets("std140"), [0, 16_000_000]);
  });

  it("works from the keyboard", async () => {
    await open();
    const focused = () => page.evaluate(() => document.activeElement.value);
    for (let i = 0; i < 20 && (await focused()) !== "scalar"; i++) await page.keyboard.press("Tab");
    await answered(() => page.keyboard.press("Enter"));
    assert.deepEqual(await offsets("scalar"), [0, 4]);
    assert.equal(await focused(), "scalar");
  });

  it("fits a phone, and follows the dark setting", async () => {
    await page.setViewportSize({ width: 320, height: 640 });
    await type(BLOCK.replace(/second|P/g, "long".repeat(60)));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    for (const button of await page.locator("#rule-sets button").all()) {
      const { x, width } = await button.boundingBox();
      assert.ok(x >= 0 && x + width <= 320);
    }
    const red = () => page.$eval("body", (body) => Number(getComputedStyle(body).backgroundColor.match(/\d+/)));
    assert.ok((await red()) > 200);
    await page.emulateMedia({ colorScheme: "dark" });
    assert.ok((await red()) < 50);
  });

  it("says so if the library is missing", async () => {
    withheld = "vtxlayout.wasm";
    await open();
    assert.match(await text("#problems"), /vtxlayout.wasm could not be loaded/);
  });
});

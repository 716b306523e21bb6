# The rules behind examples/web/build, which runs this from the repository's root.
OUT ?= build-web
CLANG ?= clang
WASI_SYSROOT ?= /usr

target := --target=wasm32-wasi --sysroot=$(WASI_SYSROOT)
# The readers, the emitters and what they rest on, and the command's reports. The writer is not needed.
sources := $(wildcard examples/web/*.c) $(shell find src/core src/language src/shader src/emit -name '*.c') \
	$(patsubst %,src/cli/%.c,escape json map reflection report structs style system)
objects := $(sources:%.c=$(OUT)/objects/%.o)
site := $(patsubst examples/web/%,$(OUT)/%,$(wildcard examples/web/site/*))

.PHONY: all
all: $(OUT)/site/vtxlayout.wasm $(site)

$(OUT)/site/vtxlayout.wasm: $(objects)
	mkdir -p $(@D)
	$(CLANG) $(target) -mexec-model=reactor $^ -o $@ \
		-Wl,--export=malloc,--export=describe,--stack-first,-z,stack-size=1048576,--strip-all

$(OUT)/objects/%.o: %.c
	echo "Compiling $<" >&2
	mkdir -p $(@D)
	$(CLANG) $(target) -std=c11 -Os -Wall -Wextra -Iinclude -Isrc -MMD -MP -c $< -o $@

$(OUT)/site/%: examples/web/site/%
	mkdir -p $(@D)
	cp $< $@

-include $(objects:.o=.d)

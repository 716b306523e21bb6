# The rivals store their records in host order, and the timer is POSIX's.
if host_machine.endian() != 'little' or host_machine.system() == 'windows'
  subdir_done()
endif

# The rivals get fixed compilers and flags, whatever builds the library. One that is absent leaves
# its column empty.
rivals = {}
if not meson.is_cross_build() and cc.sizeof('void *') == 8
  rival_gcc = find_program('gcc', required: false)
  rival_clang = find_program('clang', required: false)
  if rival_gcc.found()
    rivals += {'gcc': ['loops.c', [rival_gcc, '-O2']]}
  endif
  if rival_clang.found()
    native_clang = [rival_clang, '-O3', '-march=native']
    rivals += {'clang': ['loops.c', native_clang]}
    if cc.has_header('meshoptimizer.h')
      rivals += {'meshopt': ['meshopt_loops.cpp', native_clang + ['-std=c++11']]}
    endif
  endif
elif host_machine.system() == 'emscripten'
  rivals += {'clang': ['loops.c', [cc.cmd_array(), '-O3', '-msimd128']]}
endif

rival_objects = []
bench_args = []
foreach name, rival : rivals
  rival_objects += custom_target(name + '_loops',
    input: rival[0],
    output: name + '_loops.o',
    depend_files: files('loops.h', 'quantize.h', 'records.h'),
    command: [rival[1], '-fPIC', '-DLOOP_SET=@0@_loops'.format(name), '-c', '@INPUT@', '-o', '@OUTPUT@'],
  )
  bench_args += '-DHAVE_@0@_LOOPS'.format(name.to_upper())
endforeach

bench = executable('bench',
  files('fixture.c', 'harness.c', 'loops.c', 'main.c', 'neighbours.c',
    'rows.c', 'scaling.c', 'workloads.c', 'writer.c'),
  rival_objects,
  c_args: bench_args,
  dependencies: test_dep,
)
test('bench_bytes', bench, args: '--check', suite: 'bench')
benchmark('bench', bench, suite: 'bench', timeout: 600, verbose: true)

if rivals.has_key('gcc') and rivals.has_key('clang')
  # Each of these programs has one file of loops, which both compilers build.
  foreach program, parts : {
    'bench_jobs': ['job_loops', files('job_list.c', 'jobs.c')],
    'bench_meshes': ['mesh_loops', files('meshes.c')],
  }
    loop_objects = []
    foreach name : ['gcc', 'clang']
      loop_set = '@0@_@1@'.format(name, parts[0])
      loop_objects += custom_target(loop_set,
        input: parts[0] + '.c',
        output: loop_set + '.o',
        depend_files: files(parts[0] + '.h', 'quantize.h'),
        command: [rivals[name][1], '-fPIC', '-DLOOP_SET=' + loop_set, '-c', '@INPUT@', '-o', '@OUTPUT@'],
      )
    endforeach
    timed = executable(program, 'harness.c', parts[1], loop_objects, dependencies: test_dep)
    test(program + '_bytes', timed, args: '--check', suite: 'bench')
    benchmark(program, timed, suite: 'bench', timeout: 600, verbose: true)
  endforeach
endif

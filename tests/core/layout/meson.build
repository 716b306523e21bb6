core_tests = executable('test_core',
  files(
    'cases.c', 'enums.c', 'host.c', 'inspect.c', 'limits.c', 'main.c', 'match.c', 'paths.c', 'placement.c',
    'properties.c', 'refusals.c', 'types.c',
  ),
  dependencies: test_dep,
)
test('layouts', core_tests, suite: 'core', timeout: 120)

layout_scaling = executable('layout_scaling', 'scaling.c', dependencies: test_support_dep)
benchmark('layout_scaling', layout_scaling, suite: 'core')

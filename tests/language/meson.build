test('language', executable('test_language', 'language.c', dependencies: test_dep), suite: 'core')

library_sources += files(
  'language.c',
  'marks.c',
  'types.c',
  'words.c',
)

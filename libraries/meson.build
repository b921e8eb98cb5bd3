# Other people's libraries. They come from the system, unless `library_sources` names a folder of
# their sources: a game's machine has none of them, so what ships with a game has them built in.
foreign = {'override_options': ['warning_level=0', 'werror=false', 'c_std=gnu11'], 'gnu_symbol_visibility': 'hidden'}

if library_sources == ''
  b64 = cc.find_library('b64', has_headers: 'b64/cdecode.h')
  csv = cc.find_library('csv', has_headers: 'csv.h')
  cc.has_header('utlist.h', required: true)
  xxhash = dependency('libxxhash', version: '>=0.8').partial_dependency(compile_args: true)
  subdir_done()
endif

xxhash = declare_dependency() # It is only a header, as uthash is.
subdir('engine')
if platform == 'windows'
  subdir('windows')
endif

# Every build compiles the targets, so that they cannot rot. Only scripts/fuzz links them.
wraps = {
  'fight_log': [],
  'level': [],
  'map': [],
  'rulebook': ['text_load', 'access'],
  'saved': [],
  'sdk': [],
  'service': ['store_open', 'store_close', 'store_begin', 'store_commit', 'store_rollback'],
  'usual': [],
  'websocket': [],
}
fuzzing = '-fsanitize=fuzzer-no-link' in get_option('c_args')
reflection = files('agreement.c', 'messages.c')
streams = static_library('streams', reflection, 'mutator.c', dependencies: rig)
programs = [executable('record', 'record.c', dependencies: rig)]

foreach name, wrapped : wraps
  needs = name == 'websocket' ? [rig, websocket] : rig
  target = static_library(name, name + '.c', dependencies: needs)
  link_args = ['-fsanitize=fuzzer']
  foreach function : wrapped
    link_args += '-Wl,--wrap=' + function
  endforeach
  if fuzzing
    programs += executable(name, link_whole: target, link_with: streams, link_args: link_args, dependencies: needs)
  endif
endforeach
alias_target('fuzzers', programs)

foreach topic : ['merges']
  program = executable('sheets-' + topic, topic + '.c', dependencies: [suite, formats])
  test('sheets-' + topic, program, timeout: 300)
endforeach

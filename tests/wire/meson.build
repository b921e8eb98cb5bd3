test('wire-usual', executable('usual', 'usual.c', reflection, dependencies: [suite, rig]), timeout: 300)

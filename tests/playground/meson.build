guests = executable('playground-guests', 'guests.c', dependencies: visitor)
test('playground-guests', guests, depends: [ringmaster, ringmasterd], timeout: 600)

# They fail, saying why, if the daemon was built without the option `playground`.
foreach topic : ['choices', 'fights', 'link']
  test(
    'playground-' + topic,
    find_program('/usr/bin/python3', 'python3'),
    args: ['-B', files('test_@0@.py'.format(topic)), ringmasterd, ringmaster],
    suite: 'heavy',
    timeout: 900,
  )
endforeach

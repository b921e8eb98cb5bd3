guests = executable('playground-guests', 'guests.c', dependencies: visitor)
test('playground-guests', guests, depends: [ringmaster, ringmasterd], timeout: 600)

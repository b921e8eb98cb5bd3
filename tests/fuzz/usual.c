/* Any messages, to the readers and the writer of usual frames and orders. The first byte only tells
 * the mutator which way they travel. */
#include "fuzz/agreement.h"
#include "fuzz/fuzz.h"
#include "fuzz/messages.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct framed framed;
    for (size_t at = 1;
         at < size && framing_peek(bytes + at, size - at, size, &framed) == FRAMING_WHOLE;
         at += framed.size)
        require_agreement(framed.body, framed.body_size);
    return 0;
}

/* Here the odd encodings matter as much as the odd values. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    if (size == 0 || seed % 2 == 0)
        return LLVMFuzzerMutate(bytes, size, room);
    return mutate_stream(bytes[0] ? &pb__client_message__descriptor
                                  : &pb__server_message__descriptor,
                         bytes, size, room, seed);
}

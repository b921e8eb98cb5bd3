#include "wire/framing.h"

#include "wire/fields.h"

#define MAX_LENGTH_BYTES 5

enum framing framing_peek(const uint8_t *bytes, size_t available, size_t limit,
                          struct framed *framed)
{
    uint64_t length = 0;
    for (size_t i = 0; i < MAX_LENGTH_BYTES; i++) {
        if (i == available)
            return FRAMING_PARTIAL;
        length |= (uint64_t)(bytes[i] & 0x7f) << (7 * i);
        if (length > limit)
            break;
        if (bytes[i] & 0x80)
            continue;
        *framed = (struct framed){bytes + i + 1, (size_t)length, i + 1 + (size_t)length};
        return framed->size <= available ? FRAMING_WHOLE : FRAMING_PARTIAL;
    }
    return FRAMING_TOO_LARGE;
}

bool framing_append(struct buffer *buffer, const ProtobufCMessage *message)
{
    size_t length = protobuf_c_message_get_packed_size(message);
    uint8_t *at = buffer_reserve(buffer, MAX_LENGTH_BYTES + length);
    if (!at)
        return false;
    at = put_varint(at, length);
    buffer_commit(buffer, at + protobuf_c_message_pack(message, at));
    return true;
}

bool framing_append_encoded(struct buffer *buffer, uint64_t request_id, unsigned kind,
                            const struct buffer *body)
{
    size_t size = buffer_length(body);
    uint8_t *at = buffer_reserve(buffer, MAX_LENGTH_BYTES + (size_t)2 * MAX_FIELD_BYTES + size);
    if (!at)
        return false;
    size_t id_size = request_id == 0 ? 0 : 1 + varint_size(request_id);
    at = put_varint(at, id_size + varint_size(kind << 3) + varint_size(size) + size);
    at = put_size(put_uint(at, FIELD_SERVER_MESSAGE_REQUEST_ID, request_id), kind, size);
    if (size > 0)
        memcpy(at, buffer_front(body), size);
    buffer_commit(buffer, at + size);
    return true;
}

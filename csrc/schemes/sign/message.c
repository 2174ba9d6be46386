#include "schemes/sign/message.h"

int nccsign_message_add(struct nccsign_message *opaque, const uint8_t *bytes, size_t size) {
    struct message *message = message_in(opaque);
    if (!is_open(message))
        return NCCSIGN_BAD_ARGUMENT;
    shake_absorb(&message->mu, bytes, size);
    return NCCSIGN_OK;
}

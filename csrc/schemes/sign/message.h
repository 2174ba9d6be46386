// What a struct nccsign_message holds: Signing 1 or Verification 4, under way.
#ifndef NCCSIGN_SIGN_MESSAGE_H
#define NCCSIGN_SIGN_MESSAGE_H

#include "hash/shake.h"
#include "one_shot.h"

#define MESSAGE_IS_OPEN 0x6e65706f

struct __attribute__((may_alias)) message {
    struct shake mu;
    const uint8_t *key;
    uint32_t mark;    // MESSAGE_IS_OPEN, from a _begin that succeeded until its _end.
    uint32_t purpose; // The size of the key, which tells both its set and its kind.
};

static_assert(sizeof(struct message) <= sizeof(struct nccsign_message), "it fits");

INLINE struct message *message_in(struct nccsign_message *message) {
    return (struct message *)message;
}

INLINE bool is_open(const struct message *message) {
    return message->mark == MESSAGE_IS_OPEN && message->mu.rate == SHAKE256_RATE &&
           message->mu.position <= SHAKE256_RATE;
}

#endif

// Lets board.py write and read the board's memory, and call its functions.
#include "../../examples/m4/board.h"

enum request {
    PUT,
    GET,
    CALL
};
enum reply {
    RETURNED,
    WANTS_RANDOM
};

typedef int function(uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t);

static void reply(enum reply kind, uint32_t value) {
    board_send((uint32_t[]){kind, value}, 8);
}

int randombytes(uint8_t *bytes, size_t size) {
    int status;
    reply(WANTS_RANDOM, size);
    board_receive(&status, sizeof status);
    if (status == 0)
        board_receive(bytes, size);
    return status;
}

int main(void) {
    for (;;) {
        struct {
            uint32_t kind, at, word[7];
        } request;
        board_receive(&request, sizeof request);
        const uint32_t *w = request.word;
        if (request.kind == PUT)
            board_receive((void *)request.at, w[0]);
        else if (request.kind == GET)
            board_send((void *)request.at, w[0]);
        else
            reply(RETURNED, ((function *)request.at)(w[0], w[1], w[2], w[3], w[4], w[5], w[6]));
    }
}

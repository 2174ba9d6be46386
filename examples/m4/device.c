// A device that takes signed updates, and agrees a secret with its vendor. host.py talks to it.
#include <nccsign/one_shot.h>

#include "board.h"

// A signature covers the request's letter first, so that one kind cannot pass for the other.
enum {
    UPDATE = 'U',
    AGREE = 'A'
};

extern const uint8_t vendor_key[NCCSIGN_1_PUBLIC_KEY_SIZE]; // In flash.

static void begin(struct nccsign_message *message, uint8_t request) {
    nccsign_sign1_verify_begin(message, vendor_key, sizeof vendor_key);
    nccsign_message_add(message, &request, 1);
}

static int receive_signature(struct nccsign_message *message) {
    static uint8_t signature[NCCSIGN_1_SIGNATURE_SIZE];
    board_receive(signature, sizeof signature);
    return nccsign_sign1_verify_end(message, signature, sizeof signature);
}

static void answer(int status) {
    const int8_t byte = (int8_t)status;
    board_send(&byte, 1);
}

// The image is never whole in RAM. A bootloader would also write each piece to a spare slot.
static void take_update(void) {
    struct nccsign_message message;
    uint8_t piece[256];
    uint32_t left;
    begin(&message, UPDATE);
    board_receive(&left, sizeof left);
    while (left) {
        const size_t size = left < sizeof piece ? left : sizeof piece;
        board_receive(piece, size);
        nccsign_message_add(&message, piece, size);
        left -= size;
    }
    answer(receive_signature(&message));
}

// The vendor signs its ciphertext with the device's fresh key, so that neither can be swapped.
static void agree_secret(void) {
    static uint8_t public_key[NCCSIGN_NTRUPLUS768_PUBLIC_KEY_SIZE];
    static uint8_t private_key[NCCSIGN_NTRUPLUS768_PRIVATE_KEY_SIZE];
    static uint8_t ciphertext[NCCSIGN_NTRUPLUS768_CIPHERTEXT_SIZE];
    int status = nccsign_ntruplus768_keypair(public_key, private_key, board_random, NULL);
    answer(status);
    if (status != NCCSIGN_OK)
        return;
    board_send(public_key, sizeof public_key);
    board_receive(ciphertext, sizeof ciphertext);

    struct nccsign_message message;
    uint8_t secret[NCCSIGN_KEM_SECRET_SIZE];
    begin(&message, AGREE);
    nccsign_message_add(&message, public_key, sizeof public_key);
    nccsign_message_add(&message, ciphertext, sizeof ciphertext);
    status = receive_signature(&message);
    if (status == NCCSIGN_OK)
        status =
            nccsign_ntruplus768_decapsulate(secret, ciphertext, sizeof ciphertext, private_key);
    nccsign_wipe(private_key, sizeof private_key);
    answer(status);
    if (status != NCCSIGN_OK)
        return;

    // Half of the secret shows the host that the two agree. The other half would key a cipher.
    board_send(secret, sizeof secret / 2);
    nccsign_wipe(secret, sizeof secret);
}

int main(void) {
    for (uint8_t request;;) {
        board_receive(&request, 1);
        if (request == UPDATE)
            take_update();
        else if (request == AGREE)
            agree_secret();
        else
            return 1;
    }
}

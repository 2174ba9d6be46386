#define SET_SIGN3
#define SCHEME nccsign_sign3
#include "schemes/sign/instantiate.inc"

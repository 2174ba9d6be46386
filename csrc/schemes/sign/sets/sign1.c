#define SET_SIGN1
#define SCHEME nccsign_sign1
#include "schemes/sign/instantiate.inc"

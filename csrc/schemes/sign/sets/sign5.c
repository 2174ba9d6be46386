#define SET_SIGN5
#define SCHEME nccsign_sign5
#include "schemes/sign/instantiate.inc"

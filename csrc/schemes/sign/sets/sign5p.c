#define SET_SIGN5P
#define SCHEME nccsign_sign5p
#include "schemes/sign/instantiate.inc"

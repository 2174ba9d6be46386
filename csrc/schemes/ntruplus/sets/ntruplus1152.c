#define SET_NTRUPLUS1152
#define SCHEME nccsign_ntruplus1152
#include "schemes/ntruplus/instantiate.inc"

#define SET_NTRUPLUS864
#define SCHEME nccsign_ntruplus864
#include "schemes/ntruplus/instantiate.inc"

#define SET_NTRUPLUS768
#define SCHEME nccsign_ntruplus768
#include "schemes/ntruplus/instantiate.inc"

#define SET_NTRUHRSS701
#define SCHEME nccsign_ntruhrss701
#include "schemes/ntru/instantiate.inc"

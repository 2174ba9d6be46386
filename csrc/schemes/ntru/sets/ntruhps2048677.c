#define SET_NTRUHPS2048677
#define SCHEME nccsign_ntruhps2048677
#include "schemes/ntru/instantiate.inc"

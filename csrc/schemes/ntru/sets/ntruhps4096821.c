#define SET_NTRUHPS4096821
#define SCHEME nccsign_ntruhps4096821
#include "schemes/ntru/instantiate.inc"

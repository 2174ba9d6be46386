#define SET_NTRUHPS2048509
#define SCHEME nccsign_ntruhps2048509
#include "schemes/ntru/instantiate.inc"

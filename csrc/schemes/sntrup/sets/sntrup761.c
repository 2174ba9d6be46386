#define SET_SNTRUP761
#define SCHEME nccsign_sntrup761
#include "schemes/sntrup/instantiate.inc"

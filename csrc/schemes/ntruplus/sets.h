// The sets of NTRU+: SET(name) for each struct kem_scheme that a file in sets/ defines.
#ifndef NCCSIGN_NTRUPLUS_SETS_H
#define NCCSIGN_NTRUPLUS_SETS_H

#define NTRUPLUS_SETS(SET)                                                                         \
    SET(nccsign_ntruplus768) SET(nccsign_ntruplus864) SET(nccsign_ntruplus1152)

#endif

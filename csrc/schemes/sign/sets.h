// The sets of NCC-Sign: SET(number, name) for each struct sign_scheme that a file in sets/ defines.
#ifndef NCCSIGN_SIGN_SETS_H
#define NCCSIGN_SIGN_SETS_H

#define SIGN_SETS(SET)                                                                             \
    SET(NCCSIGN_1, nccsign_sign1)                                                                  \
    SET(NCCSIGN_3, nccsign_sign3)                                                                  \
    SET(NCCSIGN_5P, nccsign_sign5p)                                                                \
    SET(NCCSIGN_5, nccsign_sign5)

#endif

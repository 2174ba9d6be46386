"""SHA-256 over the 100 records of each set's official known-answer file.

A record is pk, sk and the signature; or pk, sk, the ciphertext and the secret. NCC-Sign's files are
those for version 2.1 with SHAKE, in github.com/NIMS-Cryptography/NCC-Sign-T at commit bb32927.
"""

DIGESTS = {
    "NCC-Sign-1": "60daaf1feff2aee65a95d3335bbc65b29d2224420b8e3b626f28e9ed3a6e0073",
    "NCC-Sign-3": "f2839c835cd318d06869fcf7074dd70eed40ffe7ea4de262107c57633a20fbe2",
    "NCC-Sign-5p": "02a96b1bb3ab2ebac0ab069bb1cccd0251b76c6f0104978ef30b13f94f08f92a",
    "NCC-Sign-5": "19eb79f3948a1ea00361f2441fa809cbc9b536e95a9aafc5758fc3df79acc490",
    "NTRU+768": "ad90ea47babca295f3376c0a2ba22eabfa898b6efd5a88238270c73134e663eb",
    "NTRU+864": "dd2f900d589bc03d961ef6c1f287ac24ff6b3ccee9d19b381ce90c47ae8ed4d9",
    "NTRU+1152": "9319dedb82d6d1e96bb5fb8daf6411a9ffd7c0a5c7f5bdf196c1b518ee6a33c4",
    "sntrup653": "bfcd2bffc64b6c790610de41c45a355d384a872c8512062031814a5523e4ec49",
    "sntrup761": "94599176a32329e39a3313b2a488587e7b69d45f7a2d01bb2ca9951e17b70c2e",
    "ntruhps2048509": "23eab47155728611db0b85b529b3e063d0364b1151f2aa7e7aed5bcb8c311e7b",
    "ntruhps2048677": "da3f5ff3b3655388575060246bd680c9fe37913c3aae16ee74f879edaa07675b",
    "ntruhps4096821": "3be120c254aef2eb04398a067ebd7d8374ae3f98389b06e7066397362fdd7bca",
    "ntruhrss701": "2e056f2b8b539c06c539ba988519fe387e2771f9a67f27f6506a3eaaf54943b3",
}
# As PQClean has them: it draws each list of words in one request.
WHOLE_REQUESTS = {
    "sntrup653": "e3612df44b12a9e0b7ca6d33efa64aec69164e7a68c250acfc454fc71127dbf5",
    "sntrup761": "eec82a66fd80bed89ec23815801a4bd1685720933592a82a56eb8a940f633010",
}

"""Which parts of a key file are comments, in any of the usual languages. See docs/formats.md."""

from __future__ import annotations

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    rb"""
    (?!A) (?:  # Only for speed: an outline is mostly A.
    (?P<string> (?<![\w\\"'-]) (?:
        " (?: [^"\\\r\n] | \\. )* "
      | [bru]? ' (?: [^'\\\r\n] | \\. | (?<=\w)'(?=\w) )* ' (?!\w)
    ))
    | (?: (?<![\w*.~]) /\* | /\*(?=\s*-----B) ) .*? (?: \*/ | \Z )  # Not as in keys/*.pub.
    | <!-- .*? (?: --> | \Z )
    | <\# .*? (?: \#> | \Z )
    | \{\# .*? (?: \#\} | \Z )
    | \(\* (?!\)) .*? (?: \*\) | \Z )
    | (?:
        # Where a line or a value starts, or a line did before it was joined to an END line.
        (?: (?<![^\r\n]) | (?<==["']) | (?<=KEY-----) ) (?: [ \t] | \xc2\xa0 | \xef\xbb\xbf )*
        (?: [#;%!] | :: | '[ \t] | (?i:@?rem)\b | --(?!-|[\w-]+=) )
        # Later in a line, but not as in "key #1" or a URL. The three bytes are a full-width #.
      | (?<!\w) \# (?!\d) | \xef\xbc\x83 | (?<![\w:/]) // | (?<=\s) (?: ; | (?:--|%) [ \t] )
        # Anywhere, if a block follows at once.
      | (?: [#%] | // | (?<!-)-- ) (?= [ \t]* -----[BE] )
    ) [^\r\n]* )
    """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(rb"(\\+)(.?)", re.DOTALL)
_UNESCAPED = {b"n": b"\n", b"r": b"\r", b"t": b"\t"}


def _unescaped(escape: re.Match[bytes]) -> bytes:
    """After spaces, which keep every position as it was."""
    pairs, odd = divmod(len(escape[1]), 2)
    last = _UNESCAPED.get(escape[2], escape[2]) if odd else escape[2]
    return (b"\\" * pairs + last).rjust(len(escape[0]))


def comments(text: bytes, offset: int = 0) -> Iterator[range]:
    """The comments in `text`, in order. One that starts within quotes ends with them."""
    for token in _TOKEN.finditer(text):
        if not token["string"]:
            yield range(offset + token.start(), offset + token.end())
        elif b"-----" in token[0]:
            skipped = 1 if token[0].startswith((b'"', b"'")) else 2
            inner = _ESCAPE.sub(_unescaped, token[0][skipped:-1])
            yield from comments(inner, offset + token.start() + skipped)

"""What LaTeX's commands and environments do with their arguments."""

from functools import lru_cache
from typing import Literal, NamedTuple

from lexling.markup.patterns import compiled

Effect = Literal["none", "space", "value", "break", "heading"]


class Command(NamedTuple):
    """`arguments` has a letter for each: k for a key or code, p for a paragraph of its own, t for running text.

    A star stands for any further keys that follow without a space.
    """

    effect: Effect
    arguments: str


_TABLE: list[tuple[Effect, str, str]] = [
    (
        "none",
        "",
        """allowbreak appendix backmatter bf bfseries boldmath centering clearpage cleardoublepage displaystyle em else
        fi footnotemark footnotesize frontmatter huge Huge ignorespaces indent it itshape large Large LARGE leavevmode
        mainmatter maketitle mdseries newpage nobreak noindent nopagebreak normalfont normalsize pagebreak pause
        phantomsection printbibliography printindex protect qed qedhere raggedleft raggedright relax rm rmfamily sc
        scriptsize scshape selectfont sf sffamily sl sloppy slshape small tableofcontents tiny unskip upshape xspace""",
    ),
    ("space", "", "bigskip enspace hfil hfill linebreak medskip newblock newline qquad quad smallskip space vfill"),
    ("space", "k", "hspace vspace phantom hphantom"),
    ("break", "", "and bottomrule hline midrule par toprule tabularnewline"),
    ("break", "k", "author bibitem cline cmidrule include subfile date affiliation address institute"),
    (
        "none",
        "k",
        """addbibresource bibliography bibliographystyle cellcolor color documentclass fontfamily geometry glsadd
        graphicspath hyphenation hypersetup includeonly index label lstset nocite pagecolor pagenumbering pagestyle
        RequirePackage rowcolor selectlanguage thispagestyle tikzset theoremstyle usecolortheme usefonttheme usepackage
        usetheme usetikzlibrary pgfplotsset vphantom stepcounter refstepcounter newcounter newlength
        babelprovide ifthenelse fontencoding fontseries fontshape linespread""",
    ),
    ("none", "kk", "addtocounter addtolength fontsize numberwithin setcounter setlength markboth PassOptionsToPackage"),
    (
        "none",
        "kk",
        "colorlet counterwithin counterwithout import newminted newtcolorbox PassOptionsToPackage subimport",
    ),
    ("none", "kp", "newtheorem nomenclature acro acrodef newacro"),
    ("none", "pk", "pdfbookmark"),
    ("none", "kkk", "definecolor crefname Crefname discretionary newfloat rowcolors"),
    ("none", "kkp", "addcontentsline newacronym newabbreviation"),
    (
        "value",
        "k",
        """alph ang arabic bibentry bm chemfig roman ce ch ensuremath includegraphics includepdf includesvg
        lstinputlisting verbatiminput doi email orcid textsubscript textsuperscript xymatrix tikz value
        cs cls env meta marg oarg parg opt prm sty num pu si unit""",
    ),
    ("value", "kk", "SI qty SIlist qtylist numrange foreignlanguage inputminted rule foreignquote frac"),
    ("value", "kk", "citefield citename foreignblockquote hyphenquote textlang volcite"),
    ("value", "kkk", "SIrange qtyrange"),
    ("none", "p", "footnote footnotetext endnote marginpar marginnote sidenote thanks todo"),
    ("break", "p", "caption subcaption title subtitle framesubtitle keywords epigraph"),
    ("break", "kp", "captionof"),
    ("break", "t", "subfloat subfigure"),
    (
        "none",
        "t",
        """alert emph fbox framebox hbox hl hyperref makebox mbox MakeUppercase only onslide sout text textbf textit
        textmd textnormal textrm textsc textsf textsl textup uline uncover underline visible""",
    ),
    (
        "none",
        "kt",
        """blockcquote colorbox glsdisp glslink href hyperlink hypertarget parbox raisebox rotatebox scalebox
        texorpdfstring textcolor textcquote""",
    ),
    ("none", "kkt", "fcolorbox multicolumn multirow resizebox"),
]
_COMMANDS = {name: Command(effect, arguments) for effect, arguments, names in _TABLE for name in names.split()}
HEADINGS = {"part": 1, "chapter": 1, "section": 2, "frametitle": 3, "subsection": 3, "subsubsection": 4}
HEADINGS |= {"paragraph": 5, "subparagraph": 6}
_COMMANDS |= dict.fromkeys(HEADINGS, Command("heading", "p"))

_LANGUAGES = "czech|danish|dutch|finnish|french|german|greek|italian|latin|polish|portuguese|russian|spanish|swedish"
ENGLISH = r"\{(?:(?:UK|US)?english|american|british|australian|canadian)\}"
# Packages and authors add many commands, but name them alike.
_FAMILIES = (
    (r"(?i).*(?:refrange|cites)$", Command("value", "k*")),
    (r"(?i).*(?:refs?|url|path|file|filename|tt)$|.*cite|gls|acr|math|i?ac[fls]?[pu]?$", Command("value", "k")),
    (r"(?i)(?:text)?(?:code|pkg|package|cmd)|.*(?:code|inline)$", Command("value", "k")),
    (r"(?i).*(?:label|setup|style|index)$|index", Command("none", "k*")),
    (rf"text(?:{_LANGUAGES}|ipa)$", Command("value", "k")),
    (r"set[a-z]{3}|Declare|Set[A-Z]|title(?:format|spacing|contents)$|usefont$", Command("none", "k*")),
)


@lru_cache(maxsize=4096)
def command(name: str) -> Command | None:
    return _COMMANDS.get(name) or next((kind for family, kind in _FAMILIES if compiled(family).match(name[:60])), None)


SYMBOLS = {
    **dict(zip(["ss", "ae", "AE", "oe", "OE", "aa", "AA", "o", "O", "l", "L", "i", "j"], "ßæÆœŒåÅøØłŁıȷ", strict=True)),
    **dict.fromkeys(("dots", "ldots", "textellipsis"), "…"),
    "textendash": "–",
    "textemdash": "—",
    "slash": "/",
    "textquoteleft": "‘",
    "textquotedblleft": "“",
    "textquotedblright": "”",
    "textquoteright": "’",
    "textquotesingle": "'",
}
_COMBINING_MARKS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331"
ACCENTS = dict(zip("`'^~=u.\"rHvdckb", _COMBINING_MARKS, strict=True))

MATHS_ENVIRONMENT = (
    r"(?i)(?!subequations).*(?:math(?!ematic)|equation|align|gather|multline|eqn|array|matrix|tikz|picture|diagram|prooftree)"
    rf"|(?:[dr]?cases|split|CD|xy|forest|axis|dot2tex|asy|otherlanguage|{_LANGUAGES})\*?$"
)
CODE_ENVIRONMENT = (
    r"(?i).*(?:verbatim|lst|minted|code|filecontents|algorithmic|console)"
    r"|(?:alltt|comment|sage\w*|bash|cpp|java|json|matlab|py(?:thon|block)|shell|sql|Sinput|Soutput)$"
)
# How many arguments of an environment are keys.
ENVIRONMENT_KEYS = {"tabular": 1, "tabular*": 2, "tabularx": 2, "tabulary": 2, "longtable": 1, "tblr": 1, "tabu": 1}
ENVIRONMENT_KEYS |= {"wrapfigure": 2, "wraptable": 2, "list": 2}

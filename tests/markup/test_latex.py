import pytest

from markup_samples import check


def test_preamble():
    check(
        "latex",
        "\\documentclass[a4paper]{article}\n\\usepackage[utf8]{inputenc}[2020/01/01]\n"
        "\\setmainfont{Foo}[Scale=1]\n\\newcommand{\\foo}[1][x]{%\n bar\n\n baz}\n"
        "\\newenvironment{e}{a}{b}\\def\\x#1{qq}\\let\\a\\b\n"
        "\\DeclareMathOperator{\\am}{argmin}\\newtheorem{lem}[thm]{Lemma}\n"
        "\\newacronym{gcd}{GCD}{Greatest divisor}\\title{The title}\\begin{document}\\input chap1\n"
        "\\section*{Head \\emph{one}}Text",
        "Lemma ¦ Greatest divisor ¦ The title ¦ Head one ¦ Text",
    )


def test_characters_and_commands():
    check(
        "latex",
        "Stra\\ss e {\\\"o} \\v{S}koda \\c ca \\o{} hy\\-phen ``q'' a---b 1--2 Dr.~X e.g.\\ y \\LaTeX{} is "
        "5\\,km \\& word\\cite{a} \\citep[see][p.~2]{b} \\cites{a}{b}{c} \\autoref{x} \\Gls{y} \\qty{3}{\\metre} "
        "\\texttt{ls} \\url{a%b} \\lstinline|x| \\mintinline{c}{y} \\textcolor{red}{hot} \\hyperref[s]{here} "
        "\\enquote{so said} \\my{darkblue}{two words} \\key{a:b} \\term{group}\\indexsee{grp}{set}",
        "Straße ö Škoda ça ø hyphen “q” a—b 1–2 Dr. X e.g. y □ is 5 km & word □ □ □ □ □ □ □ □ □ □ hot here so "
        "said two words □ group",
    )


def test_environments():
    check(
        "latex",
        "\\begin{itemize}[noitemsep, nosep]\n\\item one\n\\item[Label] two\n"
        "\\end{itemize}\\begin{thm}[Big result]\\label{t}Body\\end{thm}\n"
        "\\begin{figure}[!htbp]\\centering\\includegraphics[width=1cm]{f}\\caption{Cap}\\end{figure}"
        "\\begin{tabular}{@{}lcr@{}}\\toprule "
        "yes & yes \\\\ yes & \\multicolumn{2}{c}{no}\\end{tabular}\\begin{frame}[fragile]{Slide}\\item<2-> "
        "x\\end{frame}",
        "one ¦ Label ¦ two ¦ Big result ¦ Body ¦ Cap ¦ yes ¦ yes ¦ yes ¦ no ¦ Slide ¦ x",
    )


def test_maths_and_broken_markup():
    check(
        "latex",
        "So \\begin{align}a\n\n"
        "b\\intertext{and so}c \\text{max}\\end{align} holds, \\[x\\] $$y$$ $\\text{if $z$}$.\n"
        "\\iffalse zz \\fi \\begin{comment}\nqq\n\\end{comment}\n\nStray $ sign and some more words $x$.\n\n"
        "\\begin{equation} open\n\nNext one\n\n\\begin{equation}a\\end{equation}",
        "So □ holds, □ □ □. ¦ and so ¦ Stray $ sign and some more words □. ¦ Next one",
    )


def test_arguments_of_unknown_commands_stay_apart():
    source = r"Gr{\"u}{\ss}e |grep| \row{set the mark}{the mark} \one{short name}\two{long name}"
    check("latex", source, "Grüße □ set the mark ¦ the mark short name long name")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("\\hypersetup{aa=b,\n\ncc=d}\\tikzstyle{e}=[ff]\\newcolumntype{L}{>{g}l}Body", "Body"),
        ("\\newglossaryentry{ky}{name=nm, description={A thing}}", "A thing"),
        ("\\section[Short]{Long}\\subfloat[Left]{}", "Short ¦ Long ¦ Left"),
        (
            "See \\citep[in the appendix][Thm.~2]{a} and \\cite [p. 2] {bb} \\aclp{cc}",
            "See □ and □ □ ¦ in the appendix",
        ),
        ("So $x \\text{ for all } \\text{argmn}$ holds", "So □ holds ¦ for all"),
        ("\\begin{otherlanguage}{english}Kept\\end{otherlanguage}\\begin{german}Weg\\end{german}", "Kept"),
        ("\\foreignlanguage{british}{Kept} {\\selectlanguage{german} Weg}", "Kept □"),
        ("<<chnk>>=\nplt(x)\n@\nBody \\tikz \\draw (0,0) -- cycl; ends", "Body □ ends"),
        ("\\caption[No argument] follows", "No argument ¦ follows"),
        ("Ends.\\footnote{First.\n\nSecond.}", "Ends. ¦ First. ¦ Second."),
    ],
)
def test_rarer_constructs(source, expected):
    check("latex", source, expected)

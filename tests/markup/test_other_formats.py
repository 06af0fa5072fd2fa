import pytest

from markup_samples import check


def test_html_page():
    check(
        "html",
        '<title>Page</title><meta name="description" content="About us"><meta name="viewport" '
        'content="wdth"><H1>Big <em>one</em></H1><p>One\n\ntwo<sup>1</sup></p><table><tr><td>a<td>b</table><a '
        "href=it's>Home</a><a "
        'href="x">About</a><select><option>X<option>Y</select><svg><text>zz</text></svg><input placeholder="Your '
        'name"><div translate="no">xx</div><ruby>漢<rt>kan</rt></ruby> a < b &bogus; <?php echo $x ?> <script>if '
        '(a<b) "</p>"</script><pre>unclosed\n<p>Next',
        "Page ¦ About us ¦ Big one ¦ One two ¦ a ¦ b ¦ Home About ¦ X ¦ Y ¦ Your name ¦ 漢 a < b □ □ ¦ "
        "□ unclosed ¦ Next",
    )


def test_asciidoc_blocks():
    check(
        "asciidoc",
        "= Doc\nv1.0\n:description: About it\n:kw: a \\\n b\n\nTitle\n-----\n\n[[anc]]\n== Sec\n\n.Block title\n"
        "[source]\ncode para\n\n....\nlit\n....\n\n////\nc\n////\n// line\n====\n"
        'Ex *bold* _it_ **un**con `mono` +pass+ [.role]#span# "`quoted`" it`\'s\n====\n\n literal\n\n* one\n'
        "** two\n+\nmore\n\nterm:: def\nother::\n\n  indented def\n\n<1> callout",
        'Doc ¦ v1.0 ¦ About it ¦ Title ¦ Sec ¦ Block title ¦ Ex bold it uncon □ □ span "quoted" it’s ¦ one ¦ '
        "two ¦ more ¦ term ¦ def ¦ other ¦ indented def ¦ callout",
    )


def test_asciidoc_macros_and_tables():
    check(
        "asciidoc",
        "See https://a.b/c[the site^], https://a.b, link:x.html[page,window=_blank], xref:a.adoc#b[], <<id>>, "
        "<<id,the part>>, kbd:[Ctrl+T] stem:[x] image:a.png[An icon,16] word.footnote:[A note.] pass:[<u>] "
        "mailto:a@b.c[Mail us] {nbsp}x (((idx)))\n\nimage::a.png[Big cat,200]\ninclude::a.adoc[tag=x]\n"
        'ifdef::env[]\n\n[cols="1,1"]\n|===\n|yes |yes\n2+|wide\na|cell\n\n|last\n|===\n\n[stem]\n++++\nx\n++++',
        "See the site, □, page, □, □, the part, □ □ □ word. □ Mail us x ¦ An icon ¦ A note. ¦ Big cat ¦ yes ¦ "
        "yes ¦ wide ¦ cell ¦ last",
    )


def test_org_document():
    check(
        "org",
        "#+TITLE: The title\n#+AUTHOR: Xy\n** DONE [#A] Head [1/2]   :tg:wrk:\nSCHEDULED: <2020-01-01 Wed>\n"
        "# cmt\n: fixed\n#+BEGIN_QUOTE\nA /slanted/ *bold* _under_ +gone+ /usr/bin/ls a/b x=1 =a = b= src_sh{ls} "
        "[[https://a.b]] [fn:1] [fn::inline] [cite:@k] cite:key {{{m(a)}}} @@html:<b>@@ <<t>> \\alpha $x$\n"
        "#+END_QUOTE\n- [ ] item\n- term :: def\n| a | b |\n|---+---|\n#+TBLFM: $1=2\n[fn:1] Note\n"
        "\\begin{equation}\nx\n\\end{equation}",
        "The title ¦ Head ¦ A slanted bold under gone /usr/bin/ls a/b x=1 □ □ □ □ □ □ □ □ ¦ inline ¦ item ¦ "
        "term ¦ def ¦ a ¦ b ¦ Note",
    )


def test_typst_document():
    check(
        "typst",
        '#show: doc.with(\n  title: "The title",\n  font: "Xy",\n\n  abstract: [One.\n\n  Two.],\n)\n'
        '#set enum(numbering: "a)")\n= Head\nText *bold* _it_ `raw` #emph[stress]ed #link("http://a")[the site] '
        "#name. #cite(<k>) word#footnote[Note] // c\n/* d */ more $ [0,1) $ \\# a~b #term[odd] x\n- one\n+ two\n"
        "/ Term: def\n1. three\n\n```rs\nfn a\n\nb\n```\n#if x [yes] else [no] then more\n"
        '#table(columns: 2, [yes], [yes])\n#theorem(name: "E")[\n  Body\n\n  = Inner\n]\n#{\n let a = 1\n'
        " [Content]\n}",
        "The title ¦ One. ¦ Two. ¦ Head ¦ Text bold it □ stressed the site □. □ word more □ # a b odd x ¦ Note ¦ "
        "one ¦ two ¦ Term: def ¦ three ¦ yes ¦ no ¦ then more □ ¦ yes ¦ yes ¦ Body ¦ Inner ¦ Content",
    )


def test_commit_body_and_trailers():
    check(
        "commit",
        "fix(prsr): handle it\n\nBody line\n#12 cmt\n\n    code line\n\n* one\n* feat(x): two\n\n"
        'This reverts commit abc.\nBREAKING CHANGE: it goes\nFixes: abc ("x")\nCo-authored-by: A B <a@b>\n'
        "(cherry picked from commit a)",
        "handle it ¦ Body line ¦ one ¦ two ¦ This reverts commit abc. BREAKING CHANGE: it goes",
    )


def test_commit_subject_prefix():
    check("commit", "net: ipv: Add it", "Add it")


def test_commit_merge():
    check("commit", "Merge branch 'fx' into mn", "")


def test_text_paragraphs_lists_and_columns():
    check(
        "text",
        "Head\n====\n\nOne `code`\ntwo\n- a\n- b\n\n> q\n> r\n\na\tb\nlexling: off\n\n\tIndented para\nnext",
        "Head ¦ One □ two ¦ a ¦ b ¦ q r ¦ a ¦ b ¦ Indented para next",
    )


@pytest.mark.parametrize(
    ("format", "source", "expected"),
    [
        ("mdx", '<Card style={{ a: \'}\' }} title="One">\nBody {"}"} ends\n</Card>', "One ¦ Body □ ends"),
        ("mdx", "export const a = `\nb\n\ncc dd\n`\n\nexport type E = 1\n\nBody", "Body"),
        (
            "html",
            '<input type="submit" value="Send"><input value="usr"><p>An <i class="material-icons">chk</i>',
            "Send ¦ An □",
        ),
        (
            "asciidoc",
            "= Doc\nAnn Lee <a@b.c>\nv1.0, drft\n\n__un__real $$xy$$\n\n|===\nm|cde |Cell\n|===",
            "Doc ¦ unreal □ ¦ Cell",
        ),
        ("org", "#+RESULTS:\n| aa | bb |\n\n%%(diary 1)\nBody", "Body"),
        ("typst", "#table(\ncolumns: 2,\n\nstrk: 1,\n[Cell])\n\nRun ```sh mk``` now", "Cell ¦ Run □ now"),
        ("typst", "/* a /* b */ cc */ Body", "Body"),
        (
            "typst",
            '#heading("Title") #f("ky", "It has four words") #raw("let it be code")',
            "Title ¦ It has four words",
        ),
        (
            "commit",
            "AB-12: net/ip: mend\n\nSee: the long thread\nAcked-by: jo van der berg\n$ mk\n\nConflicts:\n\ta\n; remrk",
            "mend ¦ See: the long thread",
        ),
    ],
)
def test_rarer_constructs(format, source, expected):
    check(format, source, expected)


@pytest.mark.parametrize(
    ("format", "source", "expected"),
    [
        ("asciidoc", "See ``the mode'' or `--fo', then `ab`.", "See the mode or □, then □."),
        ("rst", "Its :variable:`own name <A_<B>_C>` or `a <b> c <d>`_.", "Its own name or a □ c."),
        ("latex", "\\question[How does this work?]{Long title}", "How does this work? ¦ Long title"),
        (
            "text",
            "A sen-\n  tence.\n\n  ./configure\n  make\n  make sure that this works",
            "A sen- tence. ¦ make sure that this works",
        ),
        ("asciidoc", "Use `cut -d' ' -f1` and `r'\\d+'` or `print(f'{x}')` here.", "Use □ and □ or □ here."),
        ("commit", "Use `cut -d' ' -f1` and `git fetch` here", "Use □ and □ here"),
        ("commit", "Use `a' and `b' now", "Use □ and □ now"),
        ("markdown", "Note the $$. This is not `$$`, but $$a b$$ is.", "Note the $$. This is not □, but □ is."),
        ("latex", "\\titleformat{\\part}[display]{\\bf}{20pt}{ab} {\\fontshape{sc}Word}", "Word"),
        ("text", "* News\n** Sparse files", "News ¦ Sparse files"),
    ],
)
def test_older_and_rarer_markup(format, source, expected):
    check(format, source, expected)

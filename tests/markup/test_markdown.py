import pytest

from markup_samples import check, paragraphs


def test_toml_front_matter():
    check(
        "markdown",
        '+++\ntitle = "A long road"\nslug = "lng"\n[params]\ndescription = """\nTwo lines\nof text"""\n+++\nBody',
        "A long road ¦ Two lines of text ¦ Body",
    )


def test_yaml_front_matter():
    check(
        "markdown",
        "---\ntitle: 'It isn''t far' # cmt\nsummary: >-\n  Folded text\n  goes on\nauthors:\n  - name: xyz\n"
        'seo:\n  description: "Say \\"hi\\""\n---\nBody',
        'It isn\'t far ¦ Folded text goes on ¦ Say "hi" ¦ Body',
    )


def test_json_front_matter():
    check("markdown", '{\n "title": "Json page",\n "slug": "jp"\n}\n\nBody', "Json page ¦ Body")


def test_rules_are_not_front_matter():
    check("markdown", "---\nJust prose here.\n\n---\nMore", "Just prose here. ¦ More")


def test_quotes():
    check(
        "markdown",
        "> Quote one\n> goes on\nlazy\n>> deeper\n>\n> ```\n> cd tmp\n> ```\n> - item\n>   more\n>\n>       code",
        "Quote one goes on lazy ¦ deeper ¦ item more",
    )


def test_alerts():
    check("markdown", "> [!NOTE]\n> Mind the gap\n\n> [!tip]- Folded title\n> Text", "Mind the gap ¦ Folded title Text")


def test_nested_fences():
    check("markdown", "````md\n```js\nfoo\n```\n````\n~~~\nbar\n~~~\nAfter", "After")


def test_unclosed_fence_costs_its_own_lines():
    check("markdown", "```py\nx = 1\n\nProse here\n\n```py\ny\n```\nEnd", "Prose here ¦ End")


def test_indented_code():
    check(
        "markdown",
        "Text\n\n    code here\n\n- item\n\n    still item\n\n        code\n\nText\n    - not code",
        "Text ¦ item ¦ still item ¦ Text ¦ not code",
    )


def test_headings():
    check("markdown", "Title\n=====\nSub\n---\n# Closed ##\n#hashtag\n# C#", "Title ¦ Sub ¦ Closed ¦ #hashtag ¦ C#")


def test_table_without_borders():
    check("markdown", "a | b\n--|--\n`x|y` | c \\| d\nafter", "a ¦ b ¦ c | d ¦ after")


def test_footnotes():
    check(
        "markdown",
        "Note[^n1] and^[inline one] more.\n\n[^n1]: The note\n    goes on.\n\n    Second part.",
        "Note and more. ¦ inline one ¦ The note goes on. ¦ Second part.",
    )


def test_links():
    check(
        "markdown",
        '[![Build state](b.svg "Hover")](http://x.y) [a](<b c>) [b](x_(y)) [c][] [d] items[i] [e](not a link) '
        '[f]({{ site.url }}/p)\n\n[c]: http://x.y "Its title"\n[//]: # (hidden)',
        "□ a b c d items[i] [e](not a link) f ¦ Build state ¦ Hover ¦ Its title",
    )


def test_maths_and_prices():
    check(
        "markdown",
        "Costs $5 or $10, set $HOME and $PATH; $ x^2 $ and $n$th, \\(a_b\\) \\[not maths\\]\n\n$$\na\n\nb\n$$\n"
        "After\n\n\\begin{align}\nfoo &= bar\n\\end{align}",
        "Costs $5 or $10, set $HOME and $PATH; □ and □th, □ [not maths] ¦ □ After",
    )


def test_emphasis():
    check(
        "markdown",
        "2 * 3 * 4, char* p, *.txt, snake_case_name, __init__, ***both***, mis**take**, ~~gone~~ ==lit== a == b",
        "2 * 3 * 4, char* p, .txt, snake_case_name, □, both, mistake, gone lit a == b",
    )


def test_containers():
    check(
        "markdown",
        ":::tip[My title]\nBody\n:::\n\n::: warning Be careful {open}\nText\n:::\n\n"
        '::: {.callout-note title="Quarto title"}\nQ\n:::\n\n/// note | Pym title\nP\n///\n\n::: pkg.mod\n'
        "    options:\n      x: y",
        "My title ¦ Body ¦ Be careful {open} ¦ Text ¦ Quarto title ¦ Q ¦ Pym title ¦ P",
    )


def test_myst():
    check(
        "markdown",
        "(tgt)=\n```{note}\n:class: dropdwn\nNoted {ref}`the text <lbl>` {py:func}`a.b` {term}`widget`\n```\n"
        "```{figure} img/a.png\n:alt: Alt text\n:name: fg\n\nCaption\n```\n```{code-cell} python\nfoo\n```\n"
        "````{tab-set}\n```{tab-item} One\nIn tab\n```\n````\n```{eval-rst}\n.. note:: Rst text\n```\n"
        "```{r setup}\nlibrary(x)\n```\n```{toctree}\nintro\n```",
        "Noted the text □ widget ¦ Alt text ¦ Caption ¦ One ¦ In tab ¦ Rst text",
    )


def test_mkdocs():
    check(
        "markdown",
        "??? tip inline end\n    Folded\n\n    ```\n    code\n    ```\n!!! note Plain title\n    Body\n\n"
        '--8<-- "inc.md"\n\nTerm\n:   Definition\n\n*[HTML]: Hyper Text',
        "Folded ¦ Plain title ¦ Body ¦ Term ¦ Definition ¦ Hyper Text",
    )


def test_liquid_and_jinja():
    check(
        "markdown",
        "{% highlight ruby %}\ndef fo\n\nend\n{% endhighlight %}\nSee {% link a/b.md %} and [x]({% post_url a "
        '%}){:target="_blank"}. {% comment %}hid{% endcomment %} {# jinja #} {% if a %}one{% else %}two{% endif '
        "%}\n{: .notice}",
        "□ See □ and x. □ one □ two",
    )


def test_shortcodes():
    check(
        "markdown",
        '{{< figure src="a.png" caption="Nice view" >}}\n{{< highlight go >}}\nfunc x\n{{< /highlight >}}\n'
        '{{% notice tip %}}\nInner\n{{% /notice %}}\nA {{< abbr "x" >}} b {{#include a.rs}}',
        "Nice view ¦ Inner ¦ A □ b □",
    )


def test_html():
    check(
        "markdown",
        'Press <kbd>Ctrl</kbd> or <b>bold</b>; List<String> and <name> <Badge text="x"/> <span '
        'lang="fi">hei</span> <!-- c -->end. The <script> tag.\n\n<pre>\na\n\nb\n</pre>\n\n<img src="a"\n'
        '  alt="A cat"\n>\n\n</script>',
        "Press □ or bold; List□ and □ □ □ end. The □ tag. ¦ A cat",
    )


def test_citations_and_other_extensions():
    check(
        "markdown",
        "Thanks @octo-cat :tada: [-@smith04, p. 3] @{a b} [[Wiki Page]] [[target|shown]] ++ctrl+alt++ C++ "
        'www.a.org [span]{.smallcaps} :abbr[HTML]{title="x y"}',
        "Thanks □ □ -□, p. 3 □ □ shown □ C++ www.a.org span HTML ¦ x y",
    )


def test_lists_and_line_breaks():
    check(
        "markdown",
        "- [ ] todo\n- [x] done\n1) one\n   * two\n\nline\\\nbreak  \nend\\_of",
        "todo ¦ done ¦ one ¦ two ¦ line break end_of",
    )


def test_imports():
    check("markdown", "import Tabs from '@theme/Tabs';\n\nimport the data from disk", "import the data from disk")


def test_mdx_modules_expressions_and_components():
    check(
        "mdx",
        'import A from "a"\nimport {\n  b,\n} from "b"\n\nexport function X() {\n  const a = 1\n\n  return a\n'
        "}\n\nexport the data now\n\n{/* a\n\nb */}\n\n"
        '<Card title="Card title" icon={<Ic a="b" />} style={{a: 1}}>\n\n        Deep text{" "}\n'
        '        more <Hl color="red">lit</Hl>.\n\n</Card>\n\n<X code={`a\n\nb`} />\n\n{items.map(i => (\n\n'
        " <li>{i}</li>))}\n\n## Head {#hid}",
        "export the data now ¦ Card title ¦ Deep text more lit. ¦ Head",
    )


def test_a_quoted_fence_does_not_close_the_one_around_it():
    assert paragraphs("```\n> ```\nshown\n```\nAfter", "markdown") == ["After"]


def test_the_children_of_a_component_may_be_indented():
    assert paragraphs("<Tab>\n\n    Inside\n\n</Tab>\n\nText\n\n    code", "markdown") == ["Inside", "Text"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Title: A post\nSlug: apst\nTags: aa, bb\n\nBody", "A post ¦ Body"),
        ("---\nNote: first.\n\nThis is plain prose.\n\n---", "Note: first. ¦ This is plain prose."),
        ("% The title\n% Authr\n\nBody\n\n% A remark", "The title ¦ Body"),
        ("Text\n[//]: # (remrk)\n[a]: <b c> (One title)\n[d]: e 'Two'", "Text ¦ One title ¦ Two"),
        ("::: pkg.mod\n    options:\n      shw: true\n\nBody", "Body"),
        ("```{rust}\nfn mn\n```\nBody %%remrk%% ends", "Body ends"),
        ("So \\[ xy \\] and \\[an aside\\]\n\\begin{equation}\nab\n- cd\n\\end{equation}", "So □ and [an aside] □"),
        ('{% set a = {\n\n"bb": 1} %}\nBody', "Body"),
        ("## Title [#ttl]\n[!INCLUDE [nm](a.md)]", "Title"),
        ("| one<br>one |", "one ¦ one"),
        ("Use data:text/plain;base64,ab/cd+ef here", "Use □ here"),
    ],
)
def test_rarer_constructs(source, expected):
    check("markdown", source, expected)

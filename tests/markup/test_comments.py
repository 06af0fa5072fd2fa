import pytest

from markup_samples import check


def test_python_docstrings_and_pragmas():
    check(
        "python",
        '"""Top.\n\nArgs:\n    xs (list[int]): The values\n        to use.\n    *args: More.\n\nReturns:\n'
        "    The mean (in bytes)\n\nRaises:\n    KeyErr: If absent.\n\nExample:\n    foo bar\n\n"
        'Use :func:`a` like::\n\n    some code here now\n\n:param int n: Count.\n:rtype: flt\n"""\n'
        '# pylint: disable=a\n# One line\n# two line.\nx = "str"  # Trailing  # noqa\n# y = foo(x)\n# import os\n'
        '# TODO(bob): pragmatic fix\nrun(\n    """select fro"""\n)',
        "Top. ¦ Args ¦ The values to use. ¦ More. ¦ Returns ¦ The mean (in bytes) ¦ Raises ¦ If absent. ¦ "
        "Example ¦ Use □ like:: ¦ Count. ¦ One line two line. ¦ Trailing ¦ TODO: pragmatic fix",
    )


def test_javascript_tags():
    check(
        "javascript",
        "/**\n * Adds {@link Foo} up.\n * @param {Array<{a: b}>} nums - The numbers\n"
        " * @returns {number} The sum\n * @example\n * add(nms)\n * @throws {Err} When bad\n */\n"
        '// eslint-disable-next-line no-x\nconst u = "http://a" /* inline */ // @ts-ignore it is fine\n'
        "// console.log(u);",
        "Adds □ up. ¦ The numbers ¦ The sum ¦ When bad ¦ inline ¦ it is fine",
    )


def test_rust_doc_comments():
    check(
        "rust",
        "//! Crate [`Foo`] and [text](a::b).\n/// # Examples\n/// ```\n/// let a\n/// ```\n/// After.\n"
        "#[derive(X)]\n/* a /* b */ c */",
        "Crate □ and text. ¦ Examples ¦ After. ¦ a /* b */ c",
    )


def test_go_indented_example():
    check("go", "//go:build x\n\n// Run does it:\n//\n//\tgo tool cmd\n//\n// Done.\npackage a", "Run does it: ¦ Done.")


def test_csharp_xml_comments():
    check(
        "csharp",
        '/// <summary>Gets <see cref="A"/> or <c>nul</c>.</summary>\n/// <param name="x">The x.</param>\n#region Foo\n',
        "Gets □ or □. ¦ The x.",
    )


def test_c_doxygen():
    check(
        "c",
        "#include <a.h>\n/*! \\brief Short one.\n * \\param[in] buf The \\p buf data\n * \\code\n * a b\n"
        " * \\endcode\n */\n#if 0\nzork\n#endif\n",
        "Short one. ¦ The □ data",
    )


def test_php_typed_tags():
    check("php", "<?php\n/**\n * @param string $nm The name\n * @return int The count\n */", "The name ¦ The count")


@pytest.mark.parametrize(
    ("format", "source", "expected"),
    [
        (
            "java",
            "/** One.\n * <pre>\n * a\n *\n * b\n * </pre>\n * @param nm the name\n * {@return the size} */",
            "One. ¦ the name the size",
        ),
        (
            "javascript",
            "// eslint-disable-line no-x -- it is needed\n/** See {@link Fo the guide}. */",
            "it is needed ¦ See the guide.",
        ),
        ("javascript", "a = <p>It's at http://a.b</p>;\n// After\nb = <p>It's</p>;", "After"),
        ("python", 'def f():\n    "One line."\n    g(\n        "nt this"\n    )', "One line."),
        (
            "python",
            "# if the value is None (or empty):\n\n# for a in b.items():\n\n# use defaults",
            "if the value is None (or empty): ¦ use defaults",
        ),
        ("python", '"""\nArgs:\n    nm:\n        The name.\n"""', "Args ¦ The name."),
        (
            "c",
            "/**\n * @dev: the device\n *@type: like @dev, \\f$ xy \\f$\n */\n} // namespace ab",
            "the device ¦ like □, □",
        ),
        ("go", '/*\n#cgo LDFLAGS: -lm\nint fn\n*/\nimport "C"\n// +kube:opt\n// Kept', "Kept"),
        ("elixir", '@moduledoc """\nThe module.\n"""\n@doc "Short."\nx = "nt"', "The module. ¦ Short."),
        ("julia", '"""\nThe function.\n"""\nf(x) = """nt"""', "The function."),
        ("yaml", "# The settings\n# verbse: true", "The settings"),
        ("bash", "# Uses $dir\n# rm -rf tmp", "Uses □"),
        ("r", "#' @importFrom pkg fn\n#' @param nm The name", "The name"),
        ("lua", "---@param nm strng The name", "The name"),
        ("php", "<?php\n/** @psalm-return lst */\n// Kept", "Kept"),
        ("haskell", "{-# LANGUAGE Foo #-}\n-- | Uses @fn@\n-- > fn x", "Uses □"),
        ("vim", 'set a\n\n" After a blank\n" line.\n\n\n  " Folded {{{1', "After a blank line. ¦ Folded"),
        (
            "perl",
            "1;\n\n=head1 NAME\n\nA B<bold C<nm>> L<link|Ab::Cd>, C<< $a->b >>X<ix>.\n\n  my $vb;\n\n=over 4\n\n"
            "=item $x = fn()\n\n=item * The item\n\n=begin html\n\n<hr>\n\n=end html\n\n=cut\n",
            "NAME ¦ A bold □ link, □. ¦ The item",
        ),
        ("perl", "1;\n\n=pod\nThe text.\n\n=item name\nIts use.\n\n=cut\n", "The text. ¦ Its use."),
        ("cmake", "#[====[.rst:\nThe module.\n#]====]\n", "The module."),
        (
            "rust",
            "/// It is **not** *args.\n///\n/// [`Fo`]: crate::Fo\n\n// ===== Title =====",
            "It is not *args. ¦ Title",
        ),
        ("elisp", ";; Use `M-x fo' or `C-x e', not `f('a')`.", "Use □ or □, not □."),
        (
            "lua",
            "---@field nm tbl<a, b>|fn The name\n---@return bool # If so\n---@cast a strng\n-- luacheck: ignore s",
            "The name ¦ If so",
        ),
        ("python", '"""A sum:\n\n.. math ::\n\n    \\sum xy and so on then\n\n.. [1] ab\n"""', "A sum:"),
        ("c", "/* Use:\n *\n *   fn ab\n *\n *   This is how it works.\n */", "Use ¦ This is how it works."),
        ("swift", "/// - Parameter nm: The name", "The name"),
    ],
)
def test_conventions_of_each_language(format, source, expected):
    check(format, source, expected)

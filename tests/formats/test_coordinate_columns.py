"""A list of coordinates may have more columns than its cells need."""

import pytest

import hashlife


@pytest.mark.parametrize(
    "text",
    [
        "x,y,label\n20,5,nose\n21,5,left wing\n22,6,tail\n",
        "row,col,note\n5,20,\n5,21,\n6,22,\n",
        "row,col,note\n5,20\n5,21,odd\n6,22\n",
        'label,y,x\n"a, b",5,20\nc (d),5,21\n"e ""f""",6,22\n',
        "x;y;weight\n20;5;0,5\n21,0;5;1,5\n22;6;2\n",
        "x\ty\tnote\n20\t5\tone, two\n21\t5\t\n22\t6\tc\n",
        "x y label\n20 5 a\n21 5 b\n22 6 c\n",
        "x,y,colour,seen\n20,5,#ff0000,1/2/2020\n21,5,#00ff00,50%\n22,6,red,yes!\n",
        "id,x,y,alive,age\n1,20,5,1,3\n2,21,5,1,4\n3,22,6,1,0\n4,9,9,0,0\n",
        "x,y,x_speed,generation\n20,5,3,7\n21,5,4,7\n22,6,5,7\n",
        "My cells\nname,row,col\nfirst,5,20\nsecond,5,21\nthird,6,22\n",
        "name,x,y\n" + "first,20,5\nsecond,21,5\nthird,22,6\n" * 5,
        "Report,,\n,,\nx,y,label\n20,5,a\tb\n21,5,<b>c</b>\n22,6,d\n",
        'x,y,label\n20,5,"two\nlines"\n21,5,b\n22,6,c\n',
        "row col of each cell\n5 20\n5 21\n6 22\n",
    ],
)
def test_other_columns_are_passed_over(text):
    assert set(hashlife.loads(text)) == {(20, 5), (21, 5), (22, 6)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y,generation\n2,5,0\n3,5,1\n4,5,2\n", "'generation' has several values"),
        ("x,y,on\n2,5,0\n3,5,1\n", "'on' may say which cells are live"),
        ("x,y,label\n2,5,a\n3,,b\n", "an empty column"),
        ("label,x,y\na,2,5\nb,7,3,5\n", "expected 3 columns"),
    ],
)
def test_a_column_that_may_matter_is_not_passed_over(text, message):
    with pytest.raises(hashlife.ParseError, match=message):
        hashlife.loads(text)


def test_the_heading_of_a_grid_is_not_taken_for_coordinates():
    text = "row,col1,col2,col3\n0,1,0,0\n1,0,0,1\n2,0,1,0\n"
    assert set(hashlife.loads(text)) == {(0, 0), (2, 1), (1, 2)}

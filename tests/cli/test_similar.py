import pytest


def test_the_shipped_models_neighbours_come_closest_first(taxipot):
    neighbours = taxipot("similar", "금요일", "--json").objects
    cosines = [each["similarity"] for each in neighbours]
    assert (len(neighbours), cosines) == (10, sorted(cosines, reverse=True))
    assert {"목요일", "토요일", "일요일"} & {each["word"] for each in neighbours}


def test_vectors_can_be_learnt_from_a_file(taxipot):
    run = taxipot("similar", "택팟", "--file", "-", "--top", 5, stdin="택팟 모집\n택팟 마감")
    assert sorted(line.split()[1] for line in run.out.splitlines()) == ["마감", "모집"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("금요읿",), "'금요읿' (try 금요일"),
        (("택시", "--model", "rules"), "no word vectors"),
        (("택시", "--model", "rules", "--file", "-"), "either --model or --file"),
    ],
)
def test_mistakes_end_in_one_line(taxipot, arguments, cause):
    assert cause in taxipot("similar", *arguments).refusal

import pytest
from hypothesis import given, settings

from ml.places.aliases import Places, same_place
from ml.types import Trip
from tests.times import chatter

KAIST = Places("카이스트", (("카이", "카이스트", "본원"), ("복합", "대전복합터미널")))


@pytest.mark.parametrize(
    ("wanted", "covered", "not_covered"),
    [
        (
            "대전역",
            "대전역 동광장,대전역동광장,대전 역,대전역 앞,대전역3번출구,대전,역,Daejeon Station",
            "서대전역,서 대전역,대전대,대전터미널,대전역사박물관,Seodaejeon station",
        ),
        ("서대전역", "서대전,seodaejeon stn", "대전역,대전"),
        ("대구역", "대구역", "동대구역,동대구,서대구역"),
        ("판교", "판교역,판교 사옥,성남 판교,Pangyo", "서판교,판암"),
        ("둔산동", "둔산,둔산동 갤러리아", "둔포"),
        ("홍대", "홍대입구역,홍대입구 9번 출구", "홍제역"),
        ("신세계", "신세계백화점", "롯데백화점"),
        ("서울", "서울역", "서울대,동서울터미널"),
        (
            "공항",
            "인천공항,김포국제공항,인천공항 2터미널,Incheon Airport T1,ICN",
            "공항철도,공항시장역,터미널",
        ),
        (
            "인천공항",
            "공항,인천국제공항 제1여객터미널,인천공항T2,incheon airport",
            "김포공항,인천,인천터미널",
        ),
        ("터미널", "유성터미널,고터,bus terminal,청주 시외버스터미널", "인천공항 2터미널,대전역"),
        ("유성터미널", "유성 터미널,터미널,유성버스터미널", "대전복합터미널,유성온천역"),
        ("고속터미널", "고터,고속버스터미널,원주 고터", "시외터미널"),
        ("역", "대전역,대전역 동광장,Seoul Station", "역삼동,지역난방,터미널"),
        ("기숙사", "긱사,dorm,Dormitory,충대 긱사,북측기숙사,생활관", "도서관"),
        (
            "충남대",
            "충남대학교,충대,충대 긱사,충남대정문,Chungnam National University,학교",
            "충북대,충남대병원",
        ),
        ("충남대 정문", "충남대,정문,충대 정문", "충남대 후문,한밭대 정문"),
        (
            "학교",
            "정문,쪽문,긱사,한동대,campus,충대 긱사,숙명여대,한빛대학교,KAIST,Hanbat University",
            "자운대,지구대,에버레스트,계산대,3사단 신병교육대,교대역,해운대,대전역,대구,대전,대학로",
        ),
        ("Seoul Station", "서울역,seoul  station,SEOUL STATION exit 3", "서울대,수원역"),
        ("강릉역", "Gangneung station", "Gangnam station"),
        ("KAIST", "카이스트 정문,kaist main gate", "KIST"),
    ],
)
def test_everyday_variants_need_no_set_up(wanted, covered, not_covered):
    written = covered.split(",") + not_covered.split(",")
    assert [name for name in written if Places().covers(wanted, name)] == covered.split(",")


@pytest.mark.parametrize(
    ("wanted", "written", "expected"),
    [
        ("카이", "본원", True),
        ("본원", "KAIST 정문", True),
        ("카이 정문", "본원 정문", True),
        ("카이 정문", "본원 후문", False),
        ("카이", "카이로", False),
        ("복합", "대전복합터미널", True),
        ("학교", "본원", True),
        ("카이", "학교", True),
        ("카이", "쪽문", True),
        ("학교", "충남대", False),
        ("충남대", "학교", False),
    ],
)
def test_a_groups_aliases_and_home_are_one_place(wanted, written, expected):
    assert KAIST.covers(wanted, written) is expected


@pytest.mark.parametrize(
    ("trip", "text", "expected"),
    [
        (Trip(), "6시 본원에서 복합 가실 분", Trip(None, "본원", "복합")),
        (Trip(), "복합 카이 택시", Trip(None, "복합", "카이")),
        (Trip(), "6시카이택시", Trip(None, None, "카이")),
        (Trip(), "카이 출발 두 분", Trip(None, "카이", None)),
        (Trip(destination="대전역"), "카이 대전역 6시", Trip(None, "카이", "대전역")),
        (Trip(destination="카이스트"), "카이스트 가실 분, 본원이요", Trip(destination="카이스트")),
        (Trip(), "스카이라운지 복합쇼핑몰", Trip()),
        (Trip(None, "궁동", "대전역"), "카이 말고 궁동에서 대전역", Trip(None, "궁동", "대전역")),
    ],
)
def test_known_places_fill_the_ends_that_a_model_missed(trip, text, expected):
    assert KAIST.complete(trip, text) == expected


@settings(derandomize=True, max_examples=300, deadline=None)
@given(chatter, chatter)
def test_any_names_can_be_set_up_and_compared(one, other):
    places = Places(one, ((one, other),))
    assert same_place(one, other, places) == same_place(other, one, places)
    assert places.covers(one, one) == places.covers(one, f" {one} ")
    found = places.complete(Trip(), f"{other} {one}")
    assert all(end in f"{other} {one}" for end in (found.origin, found.destination) if end)

"""Why a file is refused: in English for the command line, and in Korean for a file sent to the bot."""

from typing import NamedTuple

from ml.errors import DataError


class Problem(NamedTuple):
    """Two templates that take the same values."""

    english: str
    korean: str


class FileError(DataError):
    def __init__(self, english: str, korean: str = "") -> None:
        super().__init__(english)
        self.korean = korean


def file_error(problem: Problem, **values: object) -> FileError:
    return FileError(problem.english.format(**values), problem.korean.format(**values))


# Of a whole file.

WORKBOOK = Problem(
    '{file} is a workbook. Save its sheet as "CSV UTF-8".',
    '엑셀 파일은 그대로 읽을 수 없어요. "CSV UTF-8" 형식으로 저장해서 보내 주세요.',
)
ARCHIVE = Problem(
    "{file} is compressed. Unpack it, and name the file or folder that was in it.",
    "압축 파일은 읽을 수 없어요. 압축을 풀고 안에 든 파일을 보내 주세요.",
)
WEB_PAGE = Problem(
    "{file} is HTML. In Telegram Desktop, export the chat again with JSON as its format; "
    'from a spreadsheet, save as "CSV UTF-8".',
    '웹 페이지 파일은 읽을 수 없어요. 예문은 "CSV UTF-8" 형식으로 저장해서 보내 주세요.',
)
TELEGRAM_AS_DATA = Problem(
    "{file} is a Telegram export, which is for preview only: "
    "Telegram's terms forbid building a data set from its messages, or training on them.",
    "텔레그램에서 내보낸 대화는 텔레그램 약관 때문에 학습에 쓸 수 없어요.",
)
UNKNOWN_LAYOUT = Problem(
    "{file} is a KakaoTalk export in an unknown layout. Export it in Korean or English.",
    "처음 보는 형식의 카카오톡 대화예요. 한국어나 영어 설정에서 다시 내보내 주세요.",
)
UNKNOWN_ENCODING = Problem(
    "--encoding {encoding} is unknown. Try utf-8, cp949 or utf-16.",
    "모르는 인코딩이에요: {encoding}. utf-8, cp949, utf-16 중에서 골라 주세요.",
)
NO_TEXT_COLUMN = Problem(
    "{file} has no column called {wanted}; its first row has {columns}. Name the one that holds the "
    "messages with --text-column, or if that row is no header, add one such as text,label.",
    "글이 어느 열에 있는지 모르겠어요. 첫 줄은 {columns} 이렇게 돼 있어요. "
    "첫 줄의 열 이름을 text,label 로 적어 주세요.",
)
NO_EXAMPLES = Problem("{file} has no examples.", "파일에 예문이 하나도 없어요.")
ONE_CLASS = Problem(
    "{file} has only one class: from line {first} to line {last}, every label is {label}. "
    "Add some {missing} examples.",
    "{first}번째 줄부터 {last}번째 줄까지 라벨이 전부 같아요. 택시팟 글과 아닌 글을 둘 다 넣어 주세요.",
)

# Of one line. Each follows the file's name and the line's number.

UNDECODABLE = Problem(
    "this is not {encoding} text. Save the file as UTF-8, or name its encoding: "
    "--encoding cp949 for Korean Excel's CSV, --encoding utf-16 for its Unicode text.",
    '글자가 깨져 있어요. "CSV UTF-8" 형식으로 다시 저장하거나, '
    "한글 엑셀에서 저장한 파일이면 캡션에 --encoding cp949 를 적어 주세요.",
)
LONG_LINE = Problem("the line is longer than {limit:,} characters.", "한 줄이 {limit:,}자를 넘어요.")
LONG_MESSAGE = Problem("the message is longer than {limit:,} characters.", "글이 {limit:,}자를 넘어요.")
LONG_VALUE = Problem(
    "one JSON value is longer than {limit:,} characters.", "항목 하나가 {limit:,}자를 넘어요."
)
MANY_ROWS = Problem(
    "there are more than {limit:,} rows. Split the file.", "예문이 {limit:,}개를 넘어요. 파일을 나눠 주세요."
)
NOT_JSON = Problem(
    'this is not JSON. Each line is one object, as {{"text": "택시 타실 분"}}.',
    '형식이 맞지 않아요. 한 줄에 하나씩 {{"text": "택시 타실 분", "label": "taxi"}} 처럼 적어 주세요.',
)
BROKEN_JSON = Problem("the JSON is broken or cut short here.", "파일이 여기서 깨졌거나 잘렸어요.")
NO_TEXT_KEY = Problem(
    "expected an object with {wanted}. --text-column names another key.",
    '글이 없어요. {{"text": "택시 타실 분", "label": "taxi"}} 처럼 적어 주세요.',
)
NOT_A_STRING = Problem(
    "{name} must be a string, not {value}.", "글자가 와야 할 자리에 다른 값이 있어요: {value}"
)
NOT_A_WINDOW = Problem(
    "depart must be [earliest, latest] or null, not {value}.",
    "출발 시간은 [가장 이른 시간, 가장 늦은 시간] 형식으로 적어 주세요: {value}",
)
NOT_A_COUNT = Problem(
    "seats must be a whole number or null, not {value}.", "인원은 숫자로 적어 주세요: {value}"
)
NOT_A_TIME = Problem(
    "{name} {value} {reason}", "날짜를 확실히 읽을 수 없어요: {value}. 2027-03-12 17:40 처럼 적어 주세요."
)
NOT_TELEGRAMS = Problem(
    "this is not a message as Telegram Desktop exports them.", "텔레그램에서 내보낸 메시지 형식이 아니에요."
)
UNKNOWN_KIND = Problem(
    "expected a kind and a tab, not {value}. Kinds: {kinds}.",
    "줄 맨 앞에는 글의 종류와 탭이 와야 하는데, 모르는 종류예요: {value}",
)
TWO_COLUMNS = Problem(
    "two columns are called {name}. Rename one.", "이름이 같은 열이 두 개예요: {name}. 하나를 바꿔 주세요."
)
MANY_CELLS = Problem(
    "there are {cells} cells, but the header has {width}. Put double quotes around a text that holds {mark}.",
    "첫 줄은 {width}칸인데 이 줄은 {cells}칸이에요. 글에 {mark} 기호가 있으면 글을 큰따옴표로 감싸 주세요.",
)
STRAY_QUOTE = Problem(
    "a quote is out of place or never closed, or a cell is longer than {limit:,} characters. "
    'A text that holds quotes is written "like ""this"" one".',
    '큰따옴표 짝이 안 맞거나 한 칸이 {limit:,}자를 넘어요. 따옴표가 든 글은 "이렇게 ""두 번"" 적어" 주세요.',
)
NO_LABEL = Problem(
    "there is no label. Each message needs one, in a column or key called label, or named by --label-column.",
    "라벨이 비어 있어요. 택시팟 글이면 1, 아니면 0을 label 열에 적어 주세요.",
)
NO_LABEL_COLUMN = Problem(
    "there is no label: the columns are {columns}. Name the one that holds the labels with --label-column.",
    "라벨이 어느 열에 있는지 모르겠어요. 지금 열 이름: {columns}. 라벨이 든 열 이름을 label 로 바꿔 주세요.",
)
UNKNOWN_LABEL = Problem(
    "the label {value} is unknown. Use taxi/other, True/False or 1/0.",
    "모르는 라벨이에요: {value}. 택시팟 글이면 1, 아니면 0으로 적어 주세요.",
)
CONTRADICTION = Problem(
    "{text} is {label} here but {other} on line {line}. Remove one of the two.",
    "같은 글이 {line}번째 줄에는 반대 라벨로 있어요: {text}. 둘 중 하나를 지워 주세요.",
)

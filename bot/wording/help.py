"""/help: for each person, only what they can do where they asked."""

from bot.wording.notes import Button, Note, Phrase, note, start_link

_PLAIN_WORDS = Phrase(
    "그냥 말로 해도 돼요: “금요일 저녁 대전역 알려줘”, “공항 가는 팟 있어?”, “월요일까지 알림 꺼줘”",
    "Just say it: “tell me about rides to the airport”, “any rides tonight?”, “pause until Monday”",
)
_RIDERS = Phrase(
    "<b>팟 찾을 때</b>\n"
    "/subscribe 금요일 저녁 대전역 — 알림 받기 (조건 없이 보내면 전부)\n"
    "/rides — 모집 중인 팟 보고 신청하기\n/subscriptions — 내 구독\n/unsubscribe — 구독 골라서 끄기\n"
    "/pause 월요일까지 — 알림 잠시 멈추기\n/stop — 알림 모두 끄기\n/quiet 23:00-07:00 — 소리 없이 받을 시간",
    "<b>To find a ride</b>\n"
    "/subscribe Friday evening 대전역 — get alerts (alone: for every ride)\n"
    "/rides — see open rides, and ask to join\n/subscriptions — what you get\n/unsubscribe — stop one of them\n"
    "/pause until Monday — hold your alerts\n/stop — end them all\n/quiet 23:00-07:00 — hours without sound",
)
_POSTERS = Phrase(
    "<b>팟 모을 때</b>\n그룹에 평소처럼 쓰면 돼요. “마감”, “한 분 더”, “6시 반으로 변경”이라고 하면 알림도 바뀌어요. "
    "신청이 오면 수락·거절 버튼을 보내 드려요.\n"
    "/fix 7시 반 — 잘못 읽힌 시간, 장소, 자리 고치기\n"
    "/split 12800 — 수락한 사람들과 정산 (<code>/split 12800 3</code>은 계산만)",
    "<b>To offer one</b>\nWrite in the group as you always do. Say “full”, “one more” or “moved to 6:30”, and the alerts follow. "
    "When someone asks to join, you get Accept and Decline buttons.\n"
    "/fix 7:30 — mend a misread time, place or seats\n"
    "/split 12800 — share the fare with those you accepted (<code>/split 12800 3</code> only divides)",
)
_OTHERS = Phrase(
    "/classify — 글이 어떻게 읽히는지 보기\n/language — 언어 · /privacy — 개인정보 · /forget — 내 정보 지우기",
    "/classify — see how I read a message\n/language · /privacy — what is kept · /forget — erase it",
)
_ADMINS = Phrase(
    "<b>그룹 관리자</b>\n/places — 장소 이름\n/ignore — 알림에서 뺄 단어\n/stats — 통계\n/teach — 우리 학교 말투 가르치기\n"
    "그룹에서 글에 답장으로: /taxi · /nottaxi · /fix",
    "<b>As a group's admin</b>\n/places — place names\n/ignore — words that never alert\n/stats — figures\n/teach — teach me your slang\n"
    "In the group, as a reply to a post: /taxi · /nottaxi · /fix",
)
_OWNERS = Phrase(
    "<b>봇 운영자</b>\n/teach · /review · /retrain — 가르치기\n/models · /rollback — 모델\n"
    "/groups · /status · /handover — 운영",
    "<b>As the bot's owner</b>\n/teach · /review · /retrain — teach it\n/models · /rollback — models\n"
    "/groups · /status · /handover — run it",
)

_IN_GROUP = Phrase(
    "택시팟은 평소처럼 여기서 구하면 돼요. “마감”, “6시 반으로 변경”도 알아들어요.\n"
    "/rides — 모집 중인 팟\n/fix 7시 반 — 잘못 읽힌 내 팟 고치기\n/split 12800 3 — 택시비 나누기\n"
    "/classify — 글이 어떻게 읽히는지 보기\n/privacy — 개인정보\n"
    "알림은 개인 대화에서 /subscribe",
    "Look for a taxi share here as you always do. I follow “full” and “moved to 6:30” too.\n"
    "/rides — open rides\n/fix 7:30 — mend your ride, if I misread it\n/split 12800 3 — split a fare\n"
    "/classify — see how I read a message\n/privacy — what is kept\n"
    "For alerts, send me /subscribe in private.",
)
_ADMINS_IN_GROUP = Phrase(
    "<b>관리자</b>\n/taxi · /nottaxi · /fix — 답장으로 바로잡기\n/start — 택시팟 목록을 여기로 옮기기\n/language — 그룹 언어\n"
    "/places · /ignore · /stats — 개인 대화에서도 돼요",
    "<b>Admins</b>\n/taxi · /nottaxi · /fix — correct me, as a reply\n/start — move the board here\n/language — the group's language\n"
    "/places · /ignore · /stats — also in private",
)
_GET_ALERTS = Phrase("🔔 알림 받기", "🔔 Get alerts")


def in_private(language: str, *, reads_plain_words: bool, is_admin: bool, is_owner: bool) -> Note:
    parts = [_RIDERS, _POSTERS, _OTHERS, *[_ADMINS] * is_admin, *[_OWNERS] * is_owner]
    return note(_PLAIN_WORDS(language) if reads_plain_words else "", *(part(language) for part in parts))


def in_group(language: str, bot_username: str, *, is_admin: bool) -> Note:
    subscribe = Button(_GET_ALERTS.plain(language), url=start_link(bot_username, "group"))
    return note(_IN_GROUP(language), _ADMINS_IN_GROUP(language) if is_admin else "", rows=[[subscribe]])

"""What riders are told after the bot's key was lost."""

from bot.wording.notes import Phrase

WISHES_LOST = Phrase(
    "⚠️ 서버를 복구하면서 장소가 들어간 구독이 지워졌어요. 죄송해요. "
    "<code>/subscribe 대전역</code>처럼 다시 등록해 주세요. 남은 구독은 /subscriptions",
    "⚠️ Sorry: your subscriptions that named a place were lost when my server was repaired. "
    "Please add them again, as in <code>/subscribe 대전역</code>. To see what is left: /subscriptions",
)

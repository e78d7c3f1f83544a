"""What Telegram's command menu says of each command."""

from bot.wording.notes import Phrase

DESCRIPTIONS = {
    "subscribe": Phrase(
        "택시팟 알림 받기 (예: 금요일 저녁 대전역)", "Get alerts (e.g. Friday evening 대전역)"
    ),
    "rides": Phrase("모집 중인 택시팟", "Open rides"),
    "subscriptions": Phrase("내 구독", "Your subscriptions"),
    "unsubscribe": Phrase("구독 끄기", "Stop a subscription"),
    "pause": Phrase("알림 잠시 멈추기 (예: 월요일까지)", "Pause alerts (e.g. until Monday)"),
    "stop": Phrase("알림 모두 끄기", "Stop all alerts"),
    "quiet": Phrase("소리 없이 받을 시간", "Hours without sound"),
    "fix": Phrase("잘못 읽힌 팟 고치기 (예: 7시 반)", "Mend a misread ride (e.g. 7:30)"),
    "split": Phrase("택시비 나누기", "Split a fare"),
    "classify": Phrase("글이 어떻게 읽히는지 보기", "See how a message is read"),
    "language": Phrase("언어 / Language", "Language / 언어"),
    "help": Phrase("사용법", "How to use the bot"),
    "privacy": Phrase("개인정보 안내", "What is kept"),
    "forget": Phrase("내 정보 모두 지우기", "Erase everything about you"),
    "taxi": Phrase("답장한 글을 택시팟으로 올리기", "Mark the replied message as a ride"),
    "nottaxi": Phrase("답장한 글을 택시팟에서 빼기", "Withdraw the replied message's alerts"),
    "places": Phrase("그룹의 장소 이름", "The group's place names"),
    "ignore": Phrase("알림에서 뺄 단어", "Words that never alert"),
    "stats": Phrase("그룹 통계", "The group's figures"),
    "teach": Phrase("예문 가르치기", "Add examples"),
    "review": Phrase("받은 예문 확인", "Review given examples"),
    "retrain": Phrase("다시 학습", "Retrain the model"),
    "models": Phrase("모델 목록", "List the models"),
    "rollback": Phrase("이전 모델로 되돌리기", "Return to the previous model"),
    "groups": Phrase("그룹 승인과 중지", "Approve or stop groups"),
    "status": Phrase("봇 상태", "The bot's status"),
    "handover": Phrase("운영자 넘기기", "Hand the bot over"),
}

"""What owners are told about examples, retraining and models."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.wording.lessons import marks
from bot.wording.notes import Action, Button, Note, Phrase, bold, button, clip, lines, note, quotation
from db.records import StoredModel
from ml.retraining import Comparison
from ml.types import TAXI, Example

HOW_TO_TEACH = Phrase(
    "직접 쓴 문장을 한 줄에 하나씩 보내 주세요. 택시팟이면 taxi, 아니면 other 뒤에요.\n"
    "<code>/teach taxi 6시 쪽문 노랑이 타실 분\n노랑이 지금 대전역 ㄱㄱ\nother 6시 치킨 시키실 분</code>\n"
    "여러 줄짜리 글 하나는 따옴표로 묶어 주세요. 운영자는 text, label 열이 있는 CSV 파일을 보내도 돼요.",
    "Teach me with sentences of your own, one a line, after taxi or other:\n"
    "<code>/teach taxi yellow one to the station at 6, anyone?\ngrabbing a yellow one now\nother pizza at 6, anyone?</code>\n"
    "Put quotation marks round a post of several lines. An owner may also send a CSV file with the columns text and label.",
)
_FILE_TAKEN = Phrase(
    "예문 {rows}개를 읽었고 그중 {new}개가 새 예문이에요. 학습시키려면 /retrain",
    "Examples read: {rows}, of which new: {new}. To learn them: /retrain",
)
_LABELLED = Phrase("이 글은 <b>{label}</b>", "This one is <b>{label}</b>")
_UNDO = Phrase("↩️ 되돌리기", "↩️ Undo")
TAKEN_BACK = Phrase("예문 {count}개를 뺐어요.", "Examples taken out: {count}")
MODEL_RETIRED = Phrase(
    "누군가 자기 정보를 지워서, 그 사람의 예문으로 배운 모델도 지웠어요. 남은 예문을 다시 학습시키려면 /retrain",
    "Someone used /forget, so the models that learnt from their examples are retired. To relearn the rest: /retrain",
)
FILE_REFUSED = Phrase(
    "파일을 받지 않았어요.\n{korean}",
    "The file was not taken.\n{english}\n\nAn option such as <code>--encoding cp949</code> goes in the file's caption.",
)
FILE_TOO_BIG = Phrase("파일은 {limit} MB까지 받을 수 있어요.", "A file can be {limit} MB at most.")
FILE_NOT_FETCHED = Phrase(
    "파일을 다운받지 못했어요. 다시 보내 주세요.", "I could not download that file. Send it again."
)
FILE_FORWARDED = Phrase(
    "전달된 파일로는 배우지 않아요. 직접 만든 파일을 올려 주세요.",
    "I don't learn from forwarded files. Upload your own.",
)
TOO_MANY_EXAMPLES = Phrase(
    "예문은 모두 {limit:,}개까지 넣을 수 있어요.", "I can keep {limit:,} examples in all."
)

_WAITING = Phrase("확인할 예문 {count}개", "To review: {count}")
_IS_TAXI = Phrase("택시팟", "taxi")
_IS_OTHER = Phrase("택시팟 아님", "not taxi")
_ACCEPT = Phrase("✅ 받기", "✅ Accept")
_REJECT = Phrase("🗑 버리기", "🗑 Reject")
NOTHING_TO_REVIEW = Phrase(
    "확인할 예문이 없어요. 받은 예문을 학습시키려면 /retrain",
    "Nothing to review. To learn what you accepted: /retrain",
)

NOTHING_NEW = Phrase("새로 배울 예문이 없어요.", "There is nothing new to learn.")
SOME_WAITING = Phrase(
    "확인을 기다리는 예문은 {count}개예요: /review", "Waiting for your review: {count}. See /review"
)
ALREADY_TRAINING = Phrase(
    "이미 학습 중이에요. 끝나면 알려드릴게요.", "I am already retraining, and will report when done."
)
RULES_CANNOT_LEARN = Phrase(
    "모델 없이 규칙만 쓰는 중이라 학습할 수 없어요. (<code>TAXIPOT_MODEL=rules</code>)",
    "I am running with TAXIPOT_MODEL=rules, which cannot learn.",
)
_PROGRESS = Phrase(
    "🧠 학습 중이에요. 알림은 계속 나가요.\n{bar} {done:.0%}",
    "🧠 Retraining. Alerts go on.\n{bar} {done:.0%}",
)
FINISHED = Phrase("🧠 학습이 끝났어요.", "🧠 Retraining has ended.")
_FAILED = Phrase(
    "⚠️ 학습을 마치지 못했어요. 쓰던 모델은 그대로예요.\n{cause}",
    "⚠️ Retraining did not finish. The serving model is as it was.\n{cause}",
)
# Causes, in plain text. The command line shows their English too.
BOT_STOPPED = Phrase("학습 도중에 봇이 꺼졌어요.", "The bot was stopped meanwhile.")
KILLED = Phrase(
    "학습이 강제로 종료됐어요. 메모리가 1 GB쯤 필요한데 부족했던 것 같아요.",
    "The training process was killed, most likely for lack of memory. Retraining needs about 1 GB.",
)
TOO_SLOW = Phrase("한 시간이 넘게 걸려서 멈췄어요.", "It took more than an hour, and was stopped.")
BUSY = Phrase(
    "다른 모델을 학습하는 중이에요. 끝나면 다시 해 주세요.",
    "Another model is being trained. Try again when it is done.",
)
CANNOT_WRITE = Phrase(
    "모델 폴더에 저장할 수 없어요. 디스크 용량과 권한을 확인해 주세요: {folder}",
    "Cannot work in {folder}: {reason}.",
)
NO_NEW_EXAMPLES = Phrase(
    "새로 배울 예문이 없어요.",
    "There is nothing new to learn. Add examples with /teach, or send the bot a file.",
)
EXAMPLES_CHANGED = Phrase(
    "학습 도중에 예문이 바뀌거나 지워졌어요. 다시 /retrain 해 주세요.",
    "An example was erased or changed during training. Retrain again.",
)
OTHER_CAUSE = Phrase("모델을 읽거나 저장하다가 오류가 났어요. 오류 로그는 /status", "{cause}")
_ADOPTED = Phrase(
    "✅ 새 모델(#{id})로 바꿨어요. 되돌리려면 /rollback", "✅ Model #{id} has taken over. To undo: /rollback"
)
_REJECTED = Phrase(
    "❌ 새 모델이 더 나빠서 쓰던 모델을 그대로 둬요. 잘못 가르친 예문은 같은 문장을 다시 /teach 하면 고쳐져요.",
    "❌ The new model is worse, so the old one stays. To mend a wrong label, /teach the same sentence again.",
)
_BELOW_BASE = Phrase(
    "❌ 새 모델이 기본 모델보다 나빠서 쓰던 모델을 그대로 둬요. 잘못 가르친 예문은 같은 문장을 다시 /teach 하면 고쳐져요.",
    "❌ The new model is worse than the base model, so the old one stays. To mend a wrong label, /teach the same sentence again.",
)
_ALREADY_KNOWN = Phrase(
    "❌ 지금 모델도 새 예문을 전부 맞혀서 바꾸지 않았어요. 봇이 틀린 문장을 /teach 해 주세요.",
    "❌ The serving model already gets every new example right, so it stays. /teach me sentences that I get wrong.",
)
_LEARNT_NOTHING = Phrase(
    "❌ 새 모델이 예문을 더 맞히지 못해서 쓰던 모델을 그대로 둬요. 비슷한 문장을 몇 개 더 /teach 해 주세요.",
    "❌ The new model gets no more of the examples right, so the old one stays. /teach me a few more like them.",
)
_FIGURES = Phrase(
    "학습에 쓰지 않은 메시지 {on.judged:,}개에서 (전 → 후)\n"
    "잘못된 알림: {on.before.false_alarms} → {on.after.false_alarms}\n놓친 글: {on.before.misses} → {on.after.misses}\n"
    "일상 대화 {on.everyday:,}개에서 잘못된 알림: {on.before.everyday_alarms} → {on.after.everyday_alarms}\n"
    "새 예문 {on.taught}개 중 {on.learnt}개를 맞혀요. (전에는 {on.knew}개)",
    "On {on.judged:,} messages that it did not train on (before → after)\n"
    "False alarms: {on.before.false_alarms} → {on.after.false_alarms}\nMisses: {on.before.misses} → {on.after.misses}\n"
    "Alarms on {on.everyday:,} everyday lines: {on.before.everyday_alarms} → {on.after.everyday_alarms}\n"
    "New examples it now gets right: {on.learnt} of {on.taught} (before: {on.knew})",
)

_MODELS = Phrase("모델", "Models")
_MODEL = Phrase(
    "#{model.id} {model.created:%m/%d %H:%M} · 잘못된 알림 {model.false_alarms} · 놓침 {model.misses}",
    "#{model.id} {model.created:%b %d %H:%M} · false alarms {model.false_alarms} · misses {model.misses}",
)
_BASE = Phrase("#0 기본 모델", "#0 the base model")
_SERVING = Phrase("← 사용 중", "← serving")
_USE = Phrase("#{id} 쓰기", "Use #{id}")
ROLLED_BACK = Phrase("모델을 되돌렸어요.", "Rolled back.")
NO_EARLIER_MODEL = Phrase(
    "기본 모델을 쓰고 있어서 되돌릴 게 없어요.", "The base model is serving: nothing to roll back."
)
NO_SUCH_MODEL = Phrase("그런 모델은 없어요. 목록은 /models", "No such model is kept. See /models.")


def file_taken(language: str, rows: int, new_ids: Sequence[int]) -> Note:
    return note(_FILE_TAKEN(language, rows=rows, new=len(new_ids)), rows=[_undo(language, new_ids)])


def _undo(language: str, new_ids: Sequence[int]) -> list[Button]:
    return [button(_UNDO.plain(language), Action.TAKE_BACK, first) for first in new_ids[:1]]


def review(language: str, example_id: int, example: Example, waiting: int) -> Note:
    accept = button(_ACCEPT.plain(language), Action.ACCEPT, example_id)
    reject = button(_REJECT.plain(language), Action.ACCEPT, example_id, on=False)
    label = (_IS_TAXI if example.label == TAXI else _IS_OTHER).plain(language)
    marked = "" if example.spans is None else clip(marks(language, example.spans), 400)
    shown = lines(_LABELLED(language, label=label), quotation(example.text), marked)
    return note(_WAITING(language, count=waiting), shown, rows=[[accept, reject]])


def progress(language: str, done: float) -> Note:
    filled = int(done * 10)
    return note(_PROGRESS(language, bar="▰" * filled + "▱" * (10 - filled), done=done))


def failure(language: str, cause: str) -> Note:
    return note(_FAILED(language, cause=clip(cause, 500)))


def result(language: str, comparison: Comparison, adopted: StoredModel | None) -> Note:
    verdict = _ADOPTED(language, id=adopted.id) if adopted else _why_refused(comparison)(language)
    return note(verdict, _FIGURES(language, on=comparison))


def _why_refused(comparison: Comparison) -> Phrase:
    if not comparison.is_no_worse:
        return _BELOW_BASE if comparison.after.is_no_worse_than(comparison.before) else _REJECTED
    return _ALREADY_KNOWN if comparison.knew == comparison.taught else _LEARNT_NOTHING


def models(language: str, kept: Sequence[StoredModel], serving_id: int, preface: str = "") -> Note:
    entries: dict[int, Markup] = {model.id: _MODEL(language, model=model) for model in kept} | {
        0: _BASE(language)
    }
    entries[serving_id] = bold(f"{entries[serving_id]} {_SERVING.plain(language)}")
    others = [
        button(_USE.plain(language, id=id_), Action.USE_MODEL, id_) for id_ in entries if id_ != serving_id
    ]
    return note(
        preface, lines(bold(_MODELS.plain(language)), *entries.values()), rows=[others[:3], others[3:]]
    )

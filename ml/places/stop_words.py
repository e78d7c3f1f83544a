"""The words of a taxi post that name no place."""

from ml.patterns import any_of, pattern

_WORDS = """
갈 탈 분 팟 저 제 나 중 더 좀 한 두 세 네 그 이 곧 또 다 걍 총 각 약 및 등 명 시 앞 추 대 길 후 곳 경 짐
에 에서 까지 부터 으로 전후 함께 혹시 급구 여러분 제가 인원 시간 날짜 현재 인당 정도 먼저 빨리 그냥 여기
거기 다시 최대 버스 셔틀 기차 막차 첫차 비행기 수업 시험 면접 캐리어 후발대 분들 타고 가고 가나 가요
사이 사이에 사이에서
taxi cab uber kakao share sharing split ride fare seat seats spot spots people ppl
any anyone anybody someone somebody who i i'm im we us me my you it guys this that
want wants wanna need looking going heading headed leaving taking getting take get go join like love pay catch
book call grab chip meet leave cost make save is are am be have has can will would do
to from at in on for with and or the a an if so around about by near of after before up x
hi hey hello dm pm pls please more left back there here together
"""
_BEGINNINGS = """
택시 택씨 택싴 택팟 카택 카카오 합승 동승 동행 n빵 엔빵 같이 가치 모집 구해 구함 구합 구하 구인 분들 분이 분은
분도 분만 사람 저희 저는 저도 저랑 출발 도착 목적지 자리 빈자리 어디 혼자 남는 나눠 추가 쯤
타실 타시 타는 가실 가시 가는 오실 오시는 오는 계신 계시 계실 있 없
"""
# Verbs and people. 서면, 잠실 and 길음 are places, so 면, 실 and 음 count only as a verb's ending.
_ENDINGS = """
요 니다 는데 는 세여 해서 어서 아서 라서 와서 나고 하고 치고 보고 타고 먹고 보러 으러 하러 할 던 분 님 분들
님들 들이 람들 사람 택시 택팟 으면 하면 되면 시면 이면 가면 타면 오면 차면 나면 하실 으실 누실 주실 드실
가실 타실 구함 급함 출발함 남음 있음 없음 모임 예정임
"""

NOT_A_NAME = pattern(
    f"{any_of(_WORDS.split())}|(?:{any_of(_BEGINNINGS.split())}).*|.*(?:{any_of(_ENDINGS.split())})"
    "|.*택시.*|[\\d.]+|\\d+[천만]?원.*"
)

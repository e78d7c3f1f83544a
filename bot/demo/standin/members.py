"""The API's descriptions of someone's standing in a chat."""

from typing import Literal

from bot.demo.standin.protocol import Json

Status = Literal["creator", "administrator", "member", "restricted", "left", "kicked"]

ADMIN_RIGHTS = (
    "can_change_info",
    "can_delete_messages",
    "can_delete_stories",
    "can_edit_stories",
    "can_invite_users",
    "can_manage_chat",
    "can_manage_video_chats",
    "can_pin_messages",
    "can_post_stories",
    "can_promote_members",
    "can_restrict_members",
)
PERMISSIONS = (
    "can_add_web_page_previews",
    "can_change_info",
    "can_edit_tag",
    "can_invite_users",
    "can_manage_topics",
    "can_pin_messages",
    "can_react_to_messages",
    "can_send_audios",
    "can_send_documents",
    "can_send_messages",
    "can_send_other_messages",
    "can_send_photos",
    "can_send_polls",
    "can_send_video_notes",
    "can_send_videos",
    "can_send_voice_notes",
)
DETAILS: dict[Status, Json] = {
    "creator": {"is_anonymous": False},
    "administrator": {"is_anonymous": False, "can_be_edited": False, **dict.fromkeys(ADMIN_RIGHTS, True)},
    "restricted": {"is_member": True, "until_date": 0, **dict.fromkeys(PERMISSIONS, False)},
    "kicked": {"until_date": 0},
}


def chat_member(user: Json, status: Status) -> Json:
    return {"status": status, "user": user, **DETAILS.get(status, {})}


def is_present(member: Json) -> bool:
    return bool(member.get("is_member", member["status"] not in ("left", "kicked")))


def is_admin(member: Json) -> bool:
    return member["status"] in ("creator", "administrator")

"""The baseline: stock python-telegram-bot and openai, with no storage, no history and no checks."""

import os

from openai import AsyncOpenAI
from telegram.ext import Application, MessageHandler, filters


def main():
    model = AsyncOpenAI(base_url=os.environ["HOMEROOM_MODEL__BASE_URL"], api_key="none")

    async def relay(update, context):
        messages = [{"role": "user", "content": update.message.text}]
        completion = await model.chat.completions.create(model="scripted", messages=messages)
        await update.message.reply_text(completion.choices[0].message.content)

    builder = Application.builder().token(os.environ["HOMEROOM_TELEGRAM__TOKEN"])
    builder = builder.base_url(os.environ["HOMEROOM_TELEGRAM__API_URL"] + "/bot")
    # The stock wait for a connection is one second, after which a busy relay would drop replies.
    application = builder.concurrent_updates(True).pool_timeout(60).read_timeout(60).connect_timeout(60).build()
    application.add_handler(MessageHandler(filters.TEXT, relay))
    application.run_polling()


if __name__ == "__main__":
    main()

async def test_plain_conversation_costs_one_call(open_school, model):
    model.script({"route": "answer", "text": "Four."})
    school = await open_school(model)
    heard = await school.say("What is two and two?")
    assert heard.text.startswith("Four.")
    assert len(model.requests) == 1

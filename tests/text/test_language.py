from lexling.text.language import paragraph_languages
from lexling.text.tokens import tokenize

SAMPLES = {
    "The train leaves at noon.": "en",
    "O comboio parte ao meio-dia.": "pt",
    "El tren sale a las doce.": "es",
    "Le train part à midi.": "fr",
    "Der Zug fährt um zwölf.": "de",
    "Il treno parte a mezzogiorno.": "it",
    "火车中午出发。": "zh",
    "電車は正午に出ます。": "ja",
    "Поезд уходит в полдень.": "und",
    "Instalation": "en",
    "Ngozi Adeyemi, Xiuying Qiao": "en",
    "let α and β be given": "en",
    "": "en",
}


def test_paragraph_languages():
    assert dict(zip(SAMPLES, paragraph_languages(tokenize(list(SAMPLES))), strict=True)) == SAMPLES

"""What a column's name hints at. Only its values can bear a hint out."""

import re
from enum import Enum, auto
from functools import cache
from unicodedata import combining, normalize


def _any_of(words: str, anywhere: str = "") -> re.Pattern[str]:
    """`words` must stand alone, and _ is a space. Chinese has no spaces, so it goes `anywhere`."""
    alone = "|".join(words.split()).replace("_", " ")
    return re.compile("|".join([rf"\b(?:{alone})\b", *anywhere.split()]))


class Role(Enum):
    PROBABILITY = auto()
    PREDICTION = auto()
    TRUTH = auto()
    SCORE = auto()  # of a model, or of anything else
    WANTED = auto()  # nearly always the truth
    MODEL = auto()
    LABEL = auto()  # the truth as a rule, but a model's answer may be called this too
    NONE = auto()


ROLES = {  # the first that fits
    Role.PROBABILITY: _any_of(
        r"y?prob(s|as?|ab\w+)? ^p(?!_val) conf confidence certainty logits? likelihood softmax "
        r"sigmoid posterior wahrscheinlichkeit olas[iı]l[iı]k вероятность",
        "概率 機率 置信度 確率 확률",
    ),
    Role.PREDICTION: _any_of(
        r"y?pred(s|labels?|class|values?|y)? y?predi(?!ctors?\b|ab)[cktz]\w* yhat (?<=._)hat "
        r"forecast\w* fcst estimat\w+ est fitted guess(ed)? oof ^scored inferred classified "
        r"detected extracted parsed model_(answer|output|response|label|class|value) "
        r"vorhersage\w* vorhergesagt\w* du_đoan "
        r"prognos\w+ previs\w+ prevu\w* pronost\w+ tahmin\w* voorspel\w+ прогноз\w* предсказ\w+",
        "预测 預測 预报 估计 推理 识别结果 模型输出 予測 예측",
    ),
    Role.TRUTH: _any_of(
        r"y?(true|truth|actuals?|real)(labels?|class|values?|y)? observed obs gold(en)? gt "
        r"ground_?truths? measured experimental y_?(test|val|valid) test_y "
        r"(correct|right)_(answer|label|class|option|choice)s? answer_key ist(wert)? wahr(e[rs]?)? "
        r"tatsachlich\w* verdader[oa]s? reale?s? reel(le)?s? vraie? gercek aktual asli sebenarnya "
        r"thuc_te факт\w* истин\w+",
        "真实 真實 实际 實際 真值 标注 实测 观测 标准答案 正确答案 正解 実際 実測 실제 정답",
    ),
    Role.SCORE: _any_of("y?scores? risk decision_(function|value)", "得分 分数 评分"),
    Role.WANTED: _any_of(
        "targets? ^y$ expected references? outcome human manual annotat\\w+", "目标 参考答案 人工"
    ),
    Role.MODEL: _any_of(
        r"model baseline naive dummy ensemble rf forest xgb\w* lgb\w* lightgbm catboost gbm gbdt "
        r"adaboost boosting sv[mcr] knn lr logreg logistic linear ridge lasso tree mlp ann nn cnn "
        r"rnn (bi)?lstm gru transformer s?arimax? prophet \w*bert\w* resnet vgg vit gpt claude "
        r"llama gemini mistral qwen deepseek llm judge",
        "模型 森林",
    ),
    Role.LABEL: _any_of(
        r"labels? class category answer output response etiquet\w+ clase", "标签 標籤 类别 答案"
    ),
}
FILLER = _any_of(r"y of is the values? id idx index name test val valid final", "值 结果 名称")
ASIDE = _any_of(  # what is said about a prediction, and is not one
    r"errors? err resid\w* diff\w* delta abs lower upper low high lo hi min max std sd se var "
    r"variance sigma ci q_\d+ quantile time latency date rank (in)?correct wrong match(es)? loss "
    r"entropy uncertainty margin lag prev previous threshold count len length p_val\w* "
    r"p_(0?5|10|25|75|90|95)$ at$ timestamp "
    r"top_(?!1\b)\w+ (second|third|2_nd|3_rd)_(pred|prob|class|choice|guess|best)\w*",
    "误差 残差 差值 正确 上限 下限 时间 日期 阈值",
)
CHECKED = _any_of(
    r"(is)?correct(ness)?(?!_(answer|label|class|option|choice))", "正确(?!答案) 对错"
)
PASSED = _any_of(r"pass(ed|es)? resolved solved success(ful)? exact_match em acc match hit", "通过")
FAILED = _any_of(r"fail\w* errors? wrong incorrect", "错误 失败")
IDENTIFIER = _any_of("([pquc]|uu|gu|row)?id idx index row no$ nr unnamed key", "编号 序号 学号")
PERSON = _any_of(
    r"(patient|subject|participant|user|customer|student|speaker|person|author)(id)? subj mrn",
    "患者 病人 用户 受试者 被试 病历号 住院号",
)
GROUP = _any_of(
    "group cluster session document doc family household case scan study video recording slide",
    "分组 组别",
)
STACK = _any_of(
    "models? modelo modell method algorithm algo classifier estimator system variant llm",
    "模型 算法 方法",
)
CLASSES = _any_of(r"\w*labels? \w*class(es)? category digit etiquet\w+ clase", "标签 类别")
PART = _any_of(
    r"^((is|in)_)?(train(ing)?|test(ing)?|val|validation|dev|holdout)(_(set|data))?$ "
    r"^(in|out)_?(of_)?sample$",
    "^(训练|测试|验证)集?$ ^样本[内外]$",
)
COUNT = _any_of(
    "^(n|freq|frequency|counts?|cnt|size|cases|total)$", "^(例数|频数|数量|人数|个数|计数)$"
)
NO_SOURCE = _any_of("fold run seed type sample row case task question item trial")
WHEN = _any_of(r"date\w* time\w* year month week day ds period", "日期 时间 年 月")
NOT = _any_of("not non no", "非 不")


@cache
def words(name: str) -> str:
    """In lower case and without accents: `yTrue_2` gives "y true 2"."""
    bare = normalize("NFC", "".join(c for c in normalize("NFKD", name) if not combining(c)))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare).casefold()
    return " ".join(re.findall(r"\d+|[a-zßıđа-я]+|[^\W\d_a-z]+", spaced))


def says(name: str, hint: re.Pattern[str]) -> bool:
    return bool(hint.search(words(name)) or hint.search(words(name.casefold())))


@cache
def role(name: str) -> Role:
    return next((each for each, hint in ROLES.items() if says(name, hint)), Role.NONE)


def names_a_model(name: str) -> bool:
    return says(name, ROLES[Role.MODEL])


@cache
def stem(name: str) -> frozenset[str]:
    """What is left to say which model, or which quantity: `rf_pred` and `prob_rf` give rf."""
    rest = words(name)
    for hint in [*(hint for each, hint in ROLES.items() if each is not Role.MODEL), FILLER]:
        rest = hint.sub(" ", rest)
    return frozenset(rest.split())


def subject(name: str) -> frozenset[str]:
    """The quantity alone: `predicted_price_lstm` gives price."""
    return frozenset(word for word in stem(name) if not names_a_model(word))


def is_aside(name: str, truth: str) -> bool:
    """As `predicted_time` is, unless the truth is a time."""
    return any(found[0] not in words(truth) for found in ASIDE.finditer(words(name)))


def is_identifier(name: str) -> bool:
    return role(name) is Role.NONE and says(name, IDENTIFIER)


def is_person(name: str) -> bool:
    """As `patient_id` is, and `patient_age` is not."""
    return says(name, PERSON) and not stem(IDENTIFIER.sub("", PERSON.sub("", words(name))))


def is_source(name: str) -> bool:
    """As `player_id` is, and neither `id` nor `category_id`."""
    named = words(name).endswith(" id") and role(name) is Role.NONE
    return named and not says(name, NO_SOURCE)


def is_group(name: str) -> bool:
    """As `group` and `scan_id` may be, and `age_group` is not."""
    grouped = says(name, GROUP) and not stem(GROUP.sub("", words(name)))
    return role(name) is Role.NONE and (grouped or "id" in words(name).split())


def is_part(name: str) -> bool:
    return says(name, PART)


def is_stack(name: str) -> bool:
    """As `model` is, and `model_answer` is not."""
    return (
        says(name, STACK)
        and role(name) in (Role.MODEL, Role.NONE)
        and not says(name, ROLES[Role.LABEL])
    )

wyvern_test(advice_rules rules.c instances.c)
wyvern_end_to_end_test(advise advise_test.py)

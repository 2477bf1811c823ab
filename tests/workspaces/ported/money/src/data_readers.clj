{money/cents money.core/from-cents}

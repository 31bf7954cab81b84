i18n.gettext('puzzlestack')

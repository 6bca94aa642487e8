def pre_save_hook(model, **kwargs):
    pass
